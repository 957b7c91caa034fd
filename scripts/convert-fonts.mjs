// Writes src/devices/displays/fonts/{ascii,gb2312}.ts from the X11 fonts of Debian's xfonts-base.
// Usage: node scripts/convert-fonts.mjs [FOLDER]
import { readFileSync, writeFileSync } from 'node:fs';
import { deflateRawSync, gunzipSync } from 'node:zlib';

const folder = process.argv[2] ?? '/usr/share/fonts/X11/misc';
const [METRICS, BITMAPS, ENCODINGS] = [4, 8, 32];

/** Gives a function from a character code to its 16 rows, for a font of full-cell glyphs. */
function readPcf(name, rowBytes) {
  const file = gunzipSync(readFileSync(`${folder}/${name}.pcf.gz`));
  const tables = new Map();
  for (let i = 0; i < file.readUInt32LE(4); i++) {
    tables.set(file.readUInt32LE(8 + 16 * i), file.subarray(file.readUInt32LE(20 + 16 * i)));
  }
  const [metrics, bitmaps, encodings] = [METRICS, BITMAPS, ENCODINGS].map((id) => tables.get(id));
  if (bitmaps[0] !== 0x0e || metrics[9] + metrics[10] - 0x100 !== 16) {
    throw new Error(`${name} is not a big-endian font of 16 rows padded to four bytes.`);
  }
  const start = 24 + 4 * bitmaps.readUInt32BE(4);
  const [minLow, maxLow, minHigh, maxHigh] = [4, 6, 8, 10].map((at) => encodings.readUInt16BE(at));
  return (high, low) => {
    const rows = Buffer.alloc(16 * rowBytes);
    if (high < minHigh || high > maxHigh || low < minLow || low > maxLow) return rows;
    const index = (high - minHigh) * (maxLow - minLow + 1) + low - minLow;
    const glyph = encodings.readUInt16BE(14 + 2 * index);
    if (glyph === 0xffff) return rows;
    const from = start + bitmaps.readUInt32BE(8 + 4 * glyph);
    return rows.map((_, i) => bitmaps[from + 4 * Math.floor(i / rowBytes) + (i % rowBytes)]);
  };
}

function write(name, about, glyphs) {
  const packed = deflateRawSync(Buffer.concat(glyphs), { level: 9 }).toString('base64');
  const credit = 'Written by scripts/convert-fonts.mjs. Its licence is in THIRD-PARTY.md.';
  const head = `// ${about}\n// ${credit}`;
  writeFileSync(
    `src/devices/displays/fonts/${name}.ts`,
    `${head}\nexport default '${packed}' as string;\n`,
  );
}

const sony = readPcf('8x16', 1);
write(
  'ascii',
  "Sony's 8x16 font, codes 0x20 to 0x7F: 16 bytes a glyph, deflated, in base 64.",
  Array.from({ length: 96 }, (_, i) => sony(0, 0x20 + i)),
);
const song = readPcf('gb16st', 2);
write(
  'gb2312',
  "Academia Sinica's 16x16 Song font, 87 rows of 94: 32 bytes a glyph, deflated, in base 64.",
  Array.from({ length: 87 * 94 }, (_, i) => song(0x21 + Math.floor(i / 94), 0x21 + (i % 94))),
);
