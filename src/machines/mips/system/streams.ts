import { Random } from '../../../core/random.ts';

/** Past this many, the stream that was first seeded longest ago goes back to being unseeded. */
const SEEDED_STREAMS = 1024;

/**
 * MARS's random streams, which any integer can name. Stream 0 starts from the run's seed. The other
 * unseeded ones share a generator: MARS's are unpredictable, so no program can tell, and many name
 * a new stream by accident with every call.
 */
export class RandomStreams {
  private readonly first: Random;
  private readonly unseeded: Random;
  private readonly names = new Int32Array(SEEDED_STREAMS);
  private readonly states = new Float64Array(SEEDED_STREAMS);
  private count = 0;
  readonly #working = new Random(0);

  constructor(seed: number) {
    this.first = new Random(seed);
    this.unseeded = new Random(new Random(~seed).bits(32));
  }

  seed(name: number, seed: number): void {
    if (name !== 0 && !this.names.includes(name)) this.names[this.count++ % SEEDED_STREAMS] = name;
    this.draw(name, (random) => random.seed(seed));
  }

  draw<T>(name: number, from: (random: Random) => T): T {
    if (name === 0) return from(this.first);
    const index = this.count > 0 ? this.names.indexOf(name) : -1;
    if (index < 0) return from(this.unseeded);
    this.#working.state = this.states[index];
    const result = from(this.#working);
    this.states[index] = this.#working.state;
    return result;
  }
}
