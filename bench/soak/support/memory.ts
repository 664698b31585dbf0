const MAX_GROWTH_MB = 4;

export function megabytesInUse(): number {
  if (!globalThis.gc) throw new Error('Start this with `npm run soak`, which lets it collect garbage.');
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** Compares the last reading with one a sixth of the way in, when caches and buffers have filled. */
export function expectFlat(name: string, readings: readonly number[]): void {
  const [early, late] = [readings[Math.floor(readings.length / 6)], readings[readings.length - 1]];
  console.log(`${name}: memory ${early.toFixed(1)} MB, then ${late.toFixed(1)} MB`);
  if (late - early > MAX_GROWTH_MB) throw new Error(`${name}: memory grew by ${(late - early).toFixed(1)} MB.`);
}
