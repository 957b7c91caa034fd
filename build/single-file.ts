import type { Plugin } from 'vite';

/** Folds a page, its styles and any worker into one HTML file, which a command fills in. */
export function singleFile(fileName: string): Plugin {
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

        // A page opened from disk may not start a module worker from a file or a blob.
        const script = take(/^assets\/index-.*\.js$/)
          .replace(/\bworker-[\w-]+\.js/g, () =>
            address('text/javascript', take(/^assets\/worker-.*\.js$/)),
          )
          .replace(/<(?=\/script|!--)/gi, '\\x3c');
        const head = [
          '<script type="application/json" id="host">null</script>',
          `<style>${take(/\.css$/)}</style>`,
          `<script type="module">${script}</script>`,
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
