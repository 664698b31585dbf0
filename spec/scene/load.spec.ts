import { World } from '../../src/engine.js';
import { LIMITS } from '../../src/protocol/limits.js';
import { loadScene, readScene, sceneFromState, writeScene } from '../../src/scene/index.js';
import { play } from '../acceptance/play.js';
import { readText } from '../support/files.js';
import { ball, refusal, SAMPLE, sceneText } from './fixtures.js';

const rounded = <T>(value: T): T =>
  JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'number' ? Number(part.toFixed(9)) : part)));

const run = async (text: string) => rounded(await play(new World(), readScene(text)));

describe('the sample of version 1', () => {
  it('gives the contacts that its keys call for', async () => {
    const { events } = await run(await readText(SAMPLE));
    expect(events.map(({ time, type, a, b }) => [time, type, a, b])).toEqual([
      [0.3125, 'hit', 'cue', 'crate'],
      [0.4, 'hit', 'shot', 'near'],
      [0.6, 'hit', 'shot', 'far'],
      [0.7, 'exit', 'leaving', 'sensor'],
      [0.8, 'hit', 'dart', 'glue'],
    ]);
  });

  it('leaves its bodies where its keys call for', async () => {
    const { bodies } = await run(await readText(SAMPLE));
    const moved = Object.fromEntries(bodies.map(({ id, position, velocity }) => [id, [...position, ...velocity]]));
    expect(moved).toEqual(
      jasmine.objectContaining({
        cue: [2.96875, 0, 0, 2.5, 0, 0],
        crate: [5.59375, 0, 0, 4.5, 0, 0],
        dart: [-1, 20, 0, 2.5, 0, 0],
        quiet: [8, 40, 0, -3, 0, 0],
        falling: [0, 50, -2.5, 0, 0, -4],
        slowing: [3.75, 60, 0, 1, 0, 0],
        ghost: [2, 70, 0, 4, 0, 0],
        shield: [3, 80, 0, 2, 0, 0],
      }),
    );
    expect(['shot', 'spark', 'blocked'].filter((id) => id in moved)).toEqual([]);
  });
});

describe('a moment of a world, saved as a scene,', () => {
  for (const steps of [0, 1, 2, 3]) {
    it(`goes on as the world does after ${steps} steps`, async () => {
      const whole = await run(await readText(SAMPLE));
      const world = new World();
      const loaded = loadScene(world, readScene(await readText(SAMPLE)));
      for (let step = 0; step < steps; step++) world.step(0.25);
      const start = world.time;
      const rest = await run(writeScene({ ...loaded.capture(world.describe()), duration: 1 - start }));
      const later = whole.events.filter(({ time }) => time > start);
      expect(rest.events).toEqual(rounded(later.map((event) => ({ ...event, time: event.time - start }))));
      expect(rest.bodies).toEqual(whole.bodies);
    });
  }

  it('names its bodies uniquely, and keeps rules for the walls', () => {
    const world = new World({ defaultResponse: 'ignore', rules: [{ between: ['bounds', 'rock'], response: 'pass' }] });
    const spawn = () => world.spawn({ kind: 'rock', position: { x: 0, y: 0, z: 0 }, shapes: [{ type: 'point' }] });
    const [first] = [spawn(), spawn(), spawn()];
    const nameOf = (id: number) => (id === first ? undefined : 'twin');
    const scene = readScene(writeScene(sceneFromState(world.describe(), { nameOf })));
    expect(scene.bodies.map(({ id }) => id)).toEqual(['rock-1', 'twin', 'twin-3']);
    expect(scene.rules).toEqual([{ between: ['rock', null], response: 'pass' }]);
    expect(scene.defaultResponse).toBe('ignore');
  });
});

describe("a scene's kinds", () => {
  const headOn = (a: string, b: string) => [
    ball('a', { kind: a, position: [-1, -5], velocity: [2, 0] }),
    ball('b', { kind: b, position: [1, -5] }),
  ];
  const crowd = Array.from({ length: LIMITS.kinds }, (_, i) => ball(`${i}`, { kind: `k${i}`, position: [2 * i, 0] }));
  const types = async (more: object) => (await run(sceneText(more))).events.map(({ type }) => type);

  it('may include "bounds"', async () => {
    const rules = [{ between: ['bounds', 'body'], response: 'pass' }];
    expect(await types({ rules, bodies: headOn('bounds', 'body') })).toEqual(['enter']);
  });

  it('may be more than a world has, while the rules treat many alike', async () => {
    const rules = [{ between: ['x', 'y'], response: 'pass' }];
    expect(await types({ rules, bodies: [...crowd, ...headOn('x', 'y')] })).toEqual(['enter']);
    expect(await types({ rules, bodies: [...crowd, ...headOn('x', 'z')] })).toEqual(['hit']);
  });

  it('are refused if the rules tell too many apart', () => {
    const rules = crowd.map((_, i) => ({ between: [`k${i}`, `k${i}`], response: 'pass' }));
    expect(refusal(sceneText({ rules, bodies: crowd }))).toContain('the limit is 1,023 kinds');
  });
});
