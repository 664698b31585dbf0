import { World, type WorldSettings } from 'kollision/engine';
import { defaultTuning, type Tuning } from '../../../../src/workers/engine/events/tuning.js';
import { Engine } from '../../../../src/workers/engine/world/engine.js';

/** A world whose engine makes other choices for speed. */
export class TunedWorld extends World {
  constructor(settings: WorldSettings, tuning: Partial<Tuning>) {
    super(settings);
    this.engine = new Engine({ ...defaultTuning(), ...tuning });
  }
}
