/** Adds up weights by key. */
export class WeightTally<Key> extends Map<Key, number> {
  total = 0;

  static of<Key>(keys: Iterable<Key>): WeightTally<Key> {
    const tally = new WeightTally<Key>();
    for (const key of keys) tally.add(key);
    return tally;
  }

  add(key: Key, weight = 1): void {
    this.set(key, (this.get(key) ?? 0) + weight);
    this.total += weight;
  }

  /** The key with the most weight, and its share of all. */
  get commonest(): { key: Key | undefined; share: number } {
    let [key, most]: [Key | undefined, number] = [undefined, 0];
    for (const [each, weight] of this) if (weight > most) [key, most] = [each, weight];
    return { key, share: most / (this.total || 1) };
  }

  /** The mean of a measure of the keys, by weight. */
  mean(measure: (key: Key) => number | boolean): number {
    let sum = 0;
    for (const [key, weight] of this) sum += weight * Number(measure(key));
    return sum / (this.total || 1);
  }
}

export function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
