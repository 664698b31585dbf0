import { vec3, type Mode, type WorkerOptions } from 'kollision';
import { Bench } from '../../../src/main/lab/bench/bench.js';
import type { Run } from '../../../src/main/lab/bench/run.js';
import { OwnScene } from '../../../src/main/lab/drafts/own-scene.js';
import type { Lesson } from '../../../src/main/lab/experiments/lesson.js';
import { sphere } from '../../../src/main/lab/experiments/parts.js';
import { Lab } from '../../../src/main/lab/lab.js';
import type { Scene, SceneBody } from '../../../src/scene/index.js';

export function ball(id: string, x: number, speed: number, more: Partial<SceneBody> = {}): SceneBody {
  return { id, position: vec3(x, 0), velocity: vec3(speed, 0), shapes: sphere(0.5), ...more };
}

/** Call inside `describe`. Gives a way to open Labs on real workers, which are ended after each spec. */
export function useLab() {
  const labs: Lab[] = [];
  afterEach(() => labs.splice(0).forEach((lab) => lab.bench.dispose()));
  return async (shown: Lesson | Scene, options?: WorkerOptions) => {
    const lesson = 'slug' in shown ? shown : OwnScene.of(shown, 'A scene');
    const lab = new Lab(lesson, new Bench(options));
    labs.push(lab);
    lab.show(lesson);
    await lab.bench.idle();
    return lab;
  };
}

export async function settled(lab: Lab) {
  await lab.bench.idle();
  return Object.fromEntries(lab.runs.map((run) => [run.mode, run])) as Record<Mode, Run>;
}

export function runsAt(lab: Lab, time: number) {
  lab.player.goToTime(time);
  return settled(lab);
}

/** Does what the lesson's control does. */
export async function set(lab: Lab, value: number, parameter: number = 0) {
  const control = lab.lesson.parameters![parameter];
  expect(control.values).toContain(value);
  lab.edit(control.apply(lab.scene, value));
  expect(control.read(lab.scene)).toBeCloseTo(value, 9);
  await lab.bench.idle();
}

/** What the table shows, from left to right. */
export function row(lab: Lab, label: string) {
  const reading = lab.lesson.readings.find((one) => one.label === label)!;
  return lab.runs.map((run) => reading.of(run, 0));
}

export function headlines(lab: Lab) {
  return lab.runs.map((run) => lab.lesson.headline!(run));
}

/** Plays by pictures of a fixed length, each of which waits for the workers, until it pauses by itself. */
export async function playOut(lab: Lab) {
  lab.player.play();
  while (lab.player.playing) {
    await lab.bench.idle();
    lab.player.tick(0.1);
  }
  return settled(lab);
}
