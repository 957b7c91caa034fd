import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

const PAGES = [
  ...readdirSync('.'),
  ...['docs', 'examples', 'src', 'starters', 'test'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map(
      (path) => `${folder}/${String(path).replaceAll(sep, '/')}`,
    ),
  ),
].filter((path) => path.endsWith('.md') && !path.includes('node_modules'));

const read = (page) => readFileSync(page, 'utf8').replaceAll('\r', '');
const prose = (page) => read(page).replace(/^ *```.*?^ *```/gms, '');
const all = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);

/** Checks the letter case too, which matters on GitHub though not on Windows or macOS. */
function exists(path) {
  if (path === '.') return true;
  const folder = posix.dirname(path);
  return existsSync(path) && readdirSync(folder).includes(posix.basename(path)) && exists(folder);
}

/** The anchors that GitHub gives a page's headings. */
function anchors(page) {
  return all(prose(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function links(page) {
  return all(prose(page).replace(/`[^`\n]*`/g, ''), /\]\(([^)\s]+)\)/g)
    .filter((link) => !/^\w+:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { link, anchor, file: path ? posix.join(posix.dirname(page), path) : page };
    });
}

/** What `find` gives for each page, with the page's name. */
const inPages = (find) => PAGES.flatMap((page) => find(page).map((each) => `${page}: ${each}`));

test('every relative link leads to a file, and to a heading in it', () => {
  const isBroken = ({ file, anchor }) =>
    !exists(file) || (anchor && file.endsWith('.md') && !anchors(file).includes(anchor));
  const broken = (page) => links(page).filter(isBroken);
  expect(inPages((page) => broken(page).map(({ link }) => link))).toEqual([]);
});

test('every page and picture in docs is linked to', () => {
  const linked = PAGES.flatMap(links).map(({ file }) => file);
  const pictures = readdirSync('docs/images').map((name) => `docs/images/${name}`);
  const files = [...PAGES.filter((page) => page.startsWith('docs/')), ...pictures];
  expect(files.filter((file) => !linked.includes(file))).toEqual([]);
});

test('every path in the source tree that a page names exists', () => {
  const paths = (page) => all(read(page), /(?<![\w./-])((?:src|test|bench|scripts)\/[\w./-]*\w)/g);
  expect(inPages((page) => paths(page).filter((path) => !exists(path)))).toEqual([]);
});

test('commands paste into bash, zsh, cmd and PowerShell 5', () => {
  const unportable = (page) =>
    all(read(page), /^ *```sh\n(.*?)^ *```/gms)
      .filter((block) => !block.startsWith('#!'))
      .flatMap((block) => block.split('\n'))
      .filter((line) => /(^|\s)#|&&|[<',;$]|\\$|^\w+=/.test(line.replace(/"[^"$]*"/g, '')));
  expect(inPages(unportable)).toEqual([]);
});
