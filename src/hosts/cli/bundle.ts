import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { type BuildFailure, build, type Message, type Plugin } from 'esbuild';
import { type Diagnostic, LoadError, oneOf, quote } from '../../core/diagnostic.ts';
import { decodeText } from '../../core/files.ts';
import { CompiledScript, type Script } from '../../load/script/script.ts';

/** The running Dotcade's own modules, by the names that a script imports them under. */
export type Provided = Readonly<Record<string, object>>;

export interface Bundle {
  readonly script: Script;
  /** The files that went into it, by their paths from its folder. */
  readonly reads: readonly string[];
}

/**
 * Bundles the `.ts` or `.js` module `entry` of a folder. Its imports of `provided` names are left
 * for `require`, so it needs no Dotcade installed beside it. Throws a LoadError with file and line.
 */
export async function bundle(
  folder: string,
  entry: string,
  provided: Provided,
  platform: 'browser' | 'node',
): Promise<Bundle> {
  try {
    const { outputFiles, metafile } = await build({
      absWorkingDir: folder,
      entryPoints: [`./${entry}`],
      outfile: 'bundle.js',
      write: false,
      bundle: true,
      format: 'cjs',
      platform,
      target: 'es2023',
      // As Math.pow, a cartridge's `**` is the same in every engine.
      supported: { 'exponent-operator': platform === 'node' },
      sourcemap: 'external',
      sourcesContent: false,
      metafile: true,
      logLevel: 'silent',
      // A tsconfig.json further up would change what class fields mean.
      tsconfigRaw: {},
      plugins: [provide(provided), READ_TEXT],
    });
    const [map, code] = outputFiles.map(({ text }) => text);
    const reads = Object.keys(metafile.inputs).filter((path) => !path.startsWith('dotcade:'));
    const { inputs } = metafile.outputs['bundle.js'];
    const files = reads.filter((path) => inputs[path]?.bytesInOutput > 0).sort();
    return { script: { entry, code, map, files }, reads };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors?.length ? new LoadError(errors.slice(0, 20).map(toDiagnostic)) : error;
  }
}

/** Bundles a user's module and runs it in Node. `compiled` traces what its functions later throw. */
export async function importScript(
  file: string,
  provided: Provided,
): Promise<{ exports: Record<string, unknown>; compiled: CompiledScript }> {
  const folder = resolve(dirname(file));
  const { script } = await bundle(folder, basename(file), provided, 'node');
  const compiled = new CompiledScript(script);
  const require = createRequire(join(folder, script.entry));
  try {
    return { exports: compiled.run((name) => provided[name] ?? require(name)), compiled };
  } catch (error) {
    throw new LoadError([compiled.explain(error)]);
  }
}

/** Each is a module that lists its names, so that a misspelt import is an error with a line. */
function provide(provided: Provided): Plugin {
  return {
    name: 'dotcade',
    setup(plugin): void {
      plugin.onResolve({ filter: /^dotcade(\/|$)/ }, ({ path, namespace }) => {
        if (namespace === 'dotcade') return { path, external: true };
        if (Object.hasOwn(provided, path)) return { path, namespace: 'dotcade' };
        const allowed = oneOf(Object.keys(provided).map(quote));
        return { errors: [{ text: `${quote(path)} cannot be imported here. Use ${allowed}.` }] };
      });
      plugin.onLoad({ filter: /./, namespace: 'dotcade' }, ({ path }) => ({
        contents: Object.keys(provided[path])
          .map(
            (name) =>
              `export const ${name} = /* @__PURE__ */ (() => require(${quote(path)}).${name})();`,
          )
          .join('\n'),
      }));
    },
  };
}

/** esbuild by itself takes every file for UTF-8. */
const READ_TEXT: Plugin = {
  name: 'text',
  setup(plugin): void {
    plugin.onLoad({ filter: /\.[mM]?[jtJT][sS]$/, namespace: 'file' }, ({ path }) => ({
      contents: decodeText(readFileSync(path)),
      loader: /t/i.test(extname(path)) ? 'ts' : 'js',
    }));
  },
};

function toDiagnostic({ text, location, notes }: Message): Diagnostic {
  return {
    severity: 'error',
    message: text.replaceAll('"dotcade:', '"'),
    file: location?.file,
    line: location?.line,
    column: location ? location.column + 1 : undefined,
    // Other notes are advice on esbuild's own options.
    remedy: notes.find((note) => note.text.startsWith('Did you mean'))?.text.replace(/:$/, ''),
  };
}
