/** The cryptographic extension. QEMU has it but no Pi 3 or 4 does, so it is only refused by name. */
import { encoding, line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { REFUSE } from './system.ts';

/** `row` is the mnemonic and its operands, in which `?` stands for the numbers of Rd, Rn and Rm. */
function refused(row: string | undefined): Meaning | undefined {
  if (!row) return undefined;
  const [name, ...operands] = row.split(' ');
  const text = ({ Rd, Rn, Rm }: Numbers): string =>
    line(name, ...operands.map((each, i) => each.replace('?', String([Rd, Rn, Rm][i]))));
  return { text, effects: REFUSE };
}

const THREE_SOURCES = [
  'sha1c q? s?',
  'sha1p q? s?',
  'sha1m q? s?',
  'sha1su0 v?.4s v?.4s',
  'sha256h q? q?',
  'sha256h2 q? q?',
  'sha256su1 v?.4s v?.4s',
].map((row) => `${row} v?.4s`);

export const CRYPTOGRAPHY = [
  encoding('010011100010100001 op:2 10 Rn Rd', ({ op }) =>
    refused(`aes${['e', 'd', 'mc', 'imc'][op]} v?.16b v?.16b`),
  ),
  encoding('01011110000 Rm 0 op:3 00 Rn Rd', ({ op }) => refused(THREE_SOURCES[op])),
  encoding('010111100010100000 op:2 10 Rn Rd', ({ op }) =>
    refused(['sha1h s? s?', 'sha1su1 v?.4s v?.4s', 'sha256su0 v?.4s v?.4s'][op]),
  ),
  encoding('0 Q 001110111 Rm 111000 Rn Rd', ({ Q }) =>
    refused(Q ? 'pmull2 v?.1q v?.2d v?.2d' : 'pmull v?.1q v?.1d v?.1d'),
  ),
];
