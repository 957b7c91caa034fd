import type { Plugin } from 'vite';
import type { Licences } from './licences.ts';

/**
 * A page opened from disk may start a module worker only from a `data:` address, and Chromium
 * refuses an address above 2 MB. So the worker starts with this, and its code is its first message.
 */
const WORKER_LOADER = `const AsyncFunction = (async () => {}).constructor;
addEventListener('message', ({ data }) => AsyncFunction('"use strict";' + data)(), { once: true });`;

/** Folds a page, its styles, any worker and their licences into one HTML file, which a command fills in. */
export function singleFile(fileName: string, licences: Licences): Plugin {
  return {
    name: 'single-file',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const take = (pattern: RegExp): string => {
          const file = Object.keys(bundle).find((name) => pattern.test(name)) as string;
          const part = bundle[file];
          return part.type === 'chunk' ? part.code : Buffer.from(part.source).toString();
        };
        const address = (type: string, text: string): string =>
          `data:${type};base64,${Buffer.from(text).toString('base64')}`;

        const inline = (code: string): string => code.replace(/<(?=\/script|!--)/gi, '\\x3c');

        let worker = '';
        const script = take(/^assets\/index-.*\.js$/).replace(/\bworker-[\w-]+\.js/g, () => {
          worker = take(/^assets\/worker-.*\.js$/);
          return address('text/javascript', WORKER_LOADER);
        });
        const head = [
          '<script type="application/json" id="host">null</script>',
          `<style>${take(/\.css$/)}</style>`,
          `<script type="text/plain" id="worker-code">${inline(worker)}</script>`,
          `<script type="module">${inline(script)}</script>`,
          `<script type="text/plain" id="licences">\n${inline(licences.text())}</script>`,
        ];
        const source = take(/\.html$/)
          .replace(/<script.*?<\/script>|<link rel="stylesheet".*?>/g, '')
          .replace(/href="[^"]*\.svg"/, `href="${address('image/svg+xml', take(/\.svg$/))}"`)
          .replace('</head>', () => `${head.join('\n')}\n</head>`);
        for (const file of Object.keys(bundle)) delete bundle[file];
        this.emitFile({ type: 'asset', fileName, source });
      },
    },
  };
}
