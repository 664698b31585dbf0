// Busy worlds as fast-check generates them: it shrinks one by leaving out bodies, steps and meddlings.
import fc from 'fast-check';
import type { BodyInit, Contact, Mode, World, WorldSettings } from 'kollision/engine';
import { Random } from '../../../../src/math/index.js';
import { busySettings, meddle, randomBody } from './busy-world.js';
import { STEP } from './parts.js';

export interface BusyStep {
  readonly meddlings: readonly number[];
  readonly dt: number;
  readonly stopAtContact: boolean;
}

export interface BusyScene {
  readonly settings: WorldSettings;
  readonly bodies: readonly BodyInit[];
  readonly steps: readonly BusyStep[];
}

const steps = fc.record({
  meddlings: fc.array(fc.noShrink(fc.nat()), { maxLength: 3 }),
  dt: fc.constantFrom(STEP, STEP, STEP, 0.1),
  stopAtContact: fc.nat(19).map((n) => n === 19),
});

export function busyScenes(mode: Mode = 'prognosis'): fc.Arbitrary<BusyScene> {
  return fc.nat(14).chain((variant) => {
    const settings = busySettings(variant, mode);
    const bodies = fc.noShrink(fc.nat()).map((seed) => randomBody(new Random(seed), settings.planar === true));
    return fc.record({
      settings: fc.constant(settings),
      bodies: fc.array(bodies, { maxLength: settings.planar ? 40 : 110, size: 'max' }),
      steps: fc.array(steps, { minLength: 1, maxLength: 90, size: 'max' }),
    });
  });
}

export function takeStep(world: World, { meddlings, dt, stopAtContact }: BusyStep): Contact[] {
  for (const meddling of meddlings) meddle(world, new Random(meddling));
  return [...world.step(dt, { stopAtContact })];
}
