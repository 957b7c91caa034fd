/** A machine's or a device's picture as colours, with nothing lit where it has none. */
export function coloursOf(display) {
  const { pixels = [], palette } = display.screen() ?? {};
  return Uint32Array.from(pixels, (pixel) => (palette ? palette[pixel] ^ palette[0] : pixel));
}

export function dotsIn(bits) {
  const dots = [];
  for (let dot = 0; dot < 32 * (bits?.length ?? 0); dot++) {
    if (bits[dot >> 5] & (1 << dot)) dots.push(dot);
  }
  return dots;
}

/** The first few dots that differ between two pictures, and are not among these changes. */
export function unreported(before, after, bits) {
  const missed = [];
  for (let dot = 0; dot < Math.max(before.length, after.length) && missed.length < 5; dot++) {
    const reported = (bits?.[dot >> 5] ?? 0) & (1 << dot);
    if ((before[dot] ?? 0) !== (after[dot] ?? 0) && !reported) missed.push(dot);
  }
  return missed;
}
