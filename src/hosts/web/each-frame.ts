/** Calls back on every animation frame, until the returned function is called. */
export function eachFrame(callback: () => void): () => void {
  let request = requestAnimationFrame(function tick(): void {
    request = requestAnimationFrame(tick);
    callback();
  });
  return () => cancelAnimationFrame(request);
}
