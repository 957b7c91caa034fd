/**
 * Stands in for a Windows console, when imported before the command. Bytes that are written straight
 * to its descriptor are read in code page 437. Only Node's own streams pass it text.
 */
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

Object.defineProperty(process, 'platform', { value: 'win32' });

const garbled = (data) => Buffer.from(data).map((byte) => (byte < 0x80 ? byte : 0x3f));
for (const name of ['write', 'writeSync']) {
  const real = fs[name];
  fs[name] = (fd, data, ...rest) => real(fd, fd === 1 || fd === 2 ? garbled(data) : data, ...rest);
}
syncBuiltinESMExports();
