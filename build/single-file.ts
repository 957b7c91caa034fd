import type { Plugin } from 'vite';

/** Folds the page, its styles and its worker into one HTML file, which `dotcade export` fills in. */
export function singleFile(fileName: string): Plugin {
  return {
    name: 'single-file',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const take = (pattern: RegExp): [name: string, text: string] => {
          const file = Object.keys(bundle).find((name) => pattern.test(name)) as string;
          const part = bundle[file];
          const text = part.type === 'chunk' ? part.code : Buffer.from(part.source).toString();
          return [file.replace('assets/', ''), text];
        };
        const address = (type: string, text: string): string =>
          `data:${type};base64,${Buffer.from(text).toString('base64')}`;

        // A page opened from disk may not start a module worker from a file or a blob.
        const [workerName, worker] = take(/^assets\/worker-.*\.js$/);
        const script = take(/^assets\/index-.*\.js$/)[1]
          .replaceAll(workerName, () => address('text/javascript', worker))
          .replace(/<(?=\/script|!--)/gi, '\\x3c');
        const head = [
          '<script type="application/json" id="host">null</script>',
          `<style>${take(/\.css$/)[1]}</style>`,
          `<script type="module">${script}</script>`,
        ];
        const source = take(/\.html$/)[1]
          .replace(/<script.*?<\/script>|<link rel="stylesheet".*?>/g, '')
          .replace(/href="[^"]*\.svg"/, `href="${address('image/svg+xml', take(/\.svg$/)[1])}"`)
          .replace('</head>', () => `${head.join('\n')}\n</head>`);
        for (const file of Object.keys(bundle)) delete bundle[file];
        this.emitFile({ type: 'asset', fileName, source });
      },
    },
  };
}
