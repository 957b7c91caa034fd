import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const PACKAGE = /^(?<folder>.*\/node_modules\/(?<name>(@[^/]+\/)?[^/]+))\//;

/** Writes worker-licences.md, since Vite's own list leaves out what only a worker bundles. */
export function workerLicences(): { page: Plugin; worker: Plugin } {
  const folders = new Map<string, string>();
  return {
    worker: {
      name: 'licences-worker',
      generateBundle() {
        for (const id of this.getModuleIds()) {
          const groups = PACKAGE.exec(id.replaceAll('\\', '/'))?.groups;
          if (groups && !id.startsWith('\0')) folders.set(groups.name, groups.folder);
        }
      },
    },
    page: {
      name: 'licences-page',
      generateBundle() {
        const namesByText = new Map<string, string[]>();
        for (const [name, folder] of [...folders].sort()) {
          const text = readdirSync(folder)
            .filter((file) => /^(licen[cs]e|notice)/i.test(file))
            .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim())
            .join('\n\n');
          namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
        }
        const sections = [...namesByText].map(
          ([text, names]) => `## ${names.join(', ')}\n\n${text}\n`,
        );
        const source = ['# Licences of the packages in the workers\n', ...sections].join('\n');
        this.emitFile({ type: 'asset', fileName: 'worker-licences.md', source });
      },
    },
  };
}
