export interface Run {
  readonly input: string;
  readonly checksum: string;
  /** As MARS's `ic` counts them. */
  readonly instructions: number;
}

export interface Kernel {
  readonly name: string;
  /** For the slow simulators, which are compared by rate. */
  readonly short: Run;
  readonly long: Run;
}

const run = (numbers: string, checksum: number, instructions: number): Run => ({
  input: `${numbers.replace(' ', '\n')}\n`,
  checksum: String(checksum),
  instructions,
});

/** Each program reads its size, and perhaps a number of rounds, and prints a checksum. */
export const KERNELS: readonly Kernel[] = [
  { name: 'fib', short: run('28', 317811, 11_313_033), long: run('37', 24157817, 859_939_713) },
  {
    name: 'sieve',
    short: run('800000 1', -1304140338, 13_941_753),
    long: run('3900000 12', 871667136, 836_530_544),
  },
  {
    name: 'matmul',
    short: run('120', 1950459592, 12_398_906),
    long: run('490', -1094344154, 828_587_086),
  },
  {
    name: 'sort',
    short: run('80000 1', -1896678421, 13_626_894),
    long: run('980000 4', 1769526050, 809_268_556),
  },
  {
    name: 'blit',
    short: run('900', 715717432, 13_184_120),
    long: run('56000', 1696635921, 820_344_020),
  },
  {
    name: 'mandel',
    short: run('190', 1484357458, 12_929_613),
    long: run('1500', 217356730, 806_716_648),
  },
  {
    name: 'strings',
    short: run('5000', 1599500748, 10_196_539),
    long: run('330000', 656746084, 672_959_039),
  },
];

/** The integer programs that the headline mean is taken over. */
export const CLASSIC = ['fib', 'sieve', 'matmul', 'sort', 'blit'];
