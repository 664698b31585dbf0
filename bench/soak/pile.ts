// Half an hour of a stirred pile: nothing escapes, sinks in or is flung, memory stays flat, and left alone it sleeps.
import { World } from 'kollision/engine';
import { vec } from '../../src/math/index.js';
import { kollisionSimulation } from '../kollision.js';
import { accuracyOf } from '../measure/accuracy.js';
import { advance } from '../measure/timing.js';
import { FALLING } from '../workloads/discs.js';
import { pile } from '../workloads/pile.js';
import { expectFlat, megabytesInUse } from './support/memory.js';

const DISCS = 500;
const STEP_RATE = 60;
/** As a share of a diameter. */
const MAX_OVERLAP = 0.05;
const SECONDS_TO_SLEEP = 120;

export default function soakPile(minutes: number = 30): void {
  const scene = pile(DISCS);
  const simulation = kollisionSimulation(World, scene);
  const discs = [...scene.bodies.keys()];
  // That of a fall from the ceiling, which is twice as high as any disc is dropped from.
  const maxSpeed = Math.sqrt(2 * vec.length(FALLING.gravity) * (scene.bounds?.max.y ?? 0));
  const figures = { bodies: DISCS, deepestOverlap: 0, topSpeed: 0, secondsToSleep: 0 };
  const memory: number[] = [];

  for (let second = 1; second <= minutes * 60; second++) {
    for (let step = 0; step < STEP_RATE; step++) advance(scene, simulation);
    const { deepestOverlap, escaped } = accuracyOf(scene, simulation);
    if (escaped > 0) throw new Error(`${escaped} discs have escaped at ${second} s.`);
    figures.deepestOverlap = Math.max(figures.deepestOverlap, deepestOverlap);
    figures.topSpeed = Math.max(figures.topSpeed, ...discs.map((index) => vec.length(simulation.velocity(index))));
    if (second % 60 === 0) memory.push(megabytesInUse());
  }
  const sleeps = (): boolean => discs.every((index) => simulation.isAsleep?.(index));
  for (; !sleeps() && figures.secondsToSleep < SECONDS_TO_SLEEP; figures.secondsToSleep++) {
    for (let step = 0; step < STEP_RATE; step++) simulation.step();
  }

  console.log(`pile, ${minutes} min:`, figures);
  expectFlat('pile', memory);
  if (!(figures.deepestOverlap <= MAX_OVERLAP)) throw new Error(`Discs overlapped by ${figures.deepestOverlap}.`);
  if (!(figures.topSpeed <= maxSpeed)) throw new Error(`A disc was flung at ${figures.topSpeed}.`);
  if (!sleeps()) throw new Error(`The pile is still awake ${SECONDS_TO_SLEEP} s after the stirring.`);
}
