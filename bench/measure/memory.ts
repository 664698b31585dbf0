import { setTimeout } from 'node:timers/promises';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import type { BenchScene, Simulation } from '../simulation.js';

/** Of spans of steps. Only the mean takes in the rare planning of the grid, and the recompiling that follows it. */
export interface Allocation {
  readonly median: number;
  readonly mean: number;
}

/** It takes V8 thousands of steps to compile what runs once in each, and until then that boxes its numbers. */
const WARM_UP_STEPS = 6000;
const SPANS = 15;
const SPAN_STEPS = 300;

function run(simulation: Pick<Simulation, 'step'>, steps: number): void {
  for (let step = 0; step < steps; step++) simulation.step();
}

async function bytesInUse(): Promise<number> {
  // Buffers are freed some time after the collection that found them dead.
  for (let round = 0; round < 3; round++) {
    globalThis.gc?.();
    await setTimeout(50);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** All that a running world holds, on the heap and in buffers, for each body. */
export async function bytesPerBody(create: (scene: BenchScene) => Simulation, scene: BenchScene): Promise<number> {
  const before = await bytesInUse();
  const simulation = create(scene);
  run(simulation, 120);
  const after = await bytesInUse();
  // Keeps the world alive until it has been counted.
  simulation.step();
  return (after - before) / scene.bodies.length;
}

function allocatedBy(simulation: Pick<Simulation, 'step'>): number {
  const profiler = new GCProfiler();
  const inUse = (): number => getHeapStatistics().used_heap_size + process.memoryUsage().arrayBuffers;
  profiler.start();
  const before = inUse();
  run(simulation, SPAN_STEPS);
  const growth = inUse() - before;
  return profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) => sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      growth,
    );
}

/** Bytes a step, less what the counting itself allocates. */
export async function allocationPerStep(simulation: Pick<Simulation, 'step'>): Promise<Allocation> {
  const idle = { step: (): void => undefined };
  allocatedBy(idle);
  run(simulation, WARM_UP_STEPS);
  await bytesInUse();
  const spans = Array.from({ length: SPANS }, () => Math.max(0, allocatedBy(simulation) - allocatedBy(idle)));
  const total = spans.reduce((sum, bytes) => sum + bytes);
  return { median: spans.sort((a, b) => a - b)[SPANS >> 1] / SPAN_STEPS, mean: total / SPANS / SPAN_STEPS };
}
