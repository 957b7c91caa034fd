import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const PACKAGE = /^(?<folder>.*\/node_modules\/(?<name>(@[^/]+\/)?[^/]+))\//;

/** The licences of all that one build bundles. Vite's own list leaves out what only a worker has. */
export class Licences {
  readonly #folders = new Map<string, string>();

  /** Goes among the plugins of the build, and of each of its workers. */
  collect(): Plugin {
    return {
      name: 'collect-licences',
      renderChunk: (_, { moduleIds }) => {
        for (const id of moduleIds) {
          const groups = PACKAGE.exec(id.replaceAll('\\', '/'))?.groups;
          if (groups && !id.startsWith('\0')) this.#folders.set(groups.name, groups.folder);
        }
      },
    };
  }

  /** Writes them as licences.md. */
  emit(): Plugin {
    const text = (): string => this.text();
    return {
      name: 'emit-licences',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'licences.md', source: text() });
      },
    };
  }

  text(): string {
    const namesByText = new Map<string, string[]>();
    for (const [name, folder] of [...this.#folders].sort()) {
      const text = readdirSync(folder)
        .filter((file) => /^(licen[cs]e|notice)/i.test(file))
        .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim())
        .join('\n\n');
      const { license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
      const notice = text || `Licence: ${license}`;
      namesByText.set(notice, [...(namesByText.get(notice) ?? []), name]);
    }
    return [
      `# Dotcade\n\n${readFileSync('LICENSE', 'utf8')}`,
      readFileSync('THIRD-PARTY.md', 'utf8'),
      '# Bundled packages\n',
      ...[...namesByText].map(([text, names]) => `## ${names.join(', ')}\n\n${text}\n`),
    ].join('\n');
  }
}
