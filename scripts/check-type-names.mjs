// Refuses two exported types of one name in src, so that a search for a name finds one thing.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

const EXPORTED_TYPE = /^export (?:default |abstract )*(?:interface|type|class|enum) (\w+)/gm;

const declaredIn = new Map();
for (const file of globSync('src/**/*.{ts,tsx}').sort()) {
  for (const [, name] of readFileSync(file, 'utf8').matchAll(EXPORTED_TYPE)) {
    const first = declaredIn.get(name) ?? file;
    declaredIn.set(name, first);
    if (first === file) continue;
    console.error(`${file}: ${first} also exports a type named ${name}. Share one or rename one.`);
    process.exitCode = 1;
  }
}
