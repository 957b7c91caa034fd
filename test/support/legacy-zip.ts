import { zipSync } from 'fflate';

/**
 * A zip whose names are bytes in no stated code page. Each name is given as a character a byte, and
 * may come with the `extra` fields of its entry.
 */
export function legacyZip(files, extra = {}) {
  const names = Object.keys(files);
  const standIns = names.map((name, i) => `~${i.toString(36)}`.padEnd(name.length, '~'));
  const entries = names.map((name, i) => [
    standIns[i],
    [Buffer.from(files[name]), { extra: extra[name] }],
  ]);
  let text = Buffer.from(zipSync(Object.fromEntries(entries), { level: 0 })).toString('latin1');
  for (const [i, name] of names.entries()) text = text.replaceAll(standIns[i], () => name);
  return Buffer.from(text, 'latin1');
}
