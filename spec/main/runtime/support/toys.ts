import { definePlugin, vec3, type Body, type Game, type NoData, type Placement, type Plugin } from 'kollision';
import { TestGame, type TestOptions } from 'kollision/testing';

declare module 'kollision' {
  interface Kinds {
    marble: { dents?: number };
    slab: NoData;
    dart: { sting: number };
    zone: NoData;
    /** No toy defines it, so that a spec can. */
    novelty: NoData;
  }
  interface Tags {
    hard: NoData;
    stinging: { sting: number };
  }
  interface GameEvents {
    chime: { pitch: number };
  }
  interface Actions {
    jump: 'button';
    lean: 'axis';
  }
  interface Choices {
    flavour: string;
  }
  interface Services {
    counter: { count: number };
  }
  interface Tables {
    prizes: { worth: number };
  }
}

/** Kinds without rules: a marble of radius 1, a slab 0.2 thick along x, a point, and a sensor of radius 5. */
export const toys = definePlugin('toys', (game) => {
  game.kind('marble', { tags: ['hard'], shapes: [{ type: 'sphere', radius: 1 }], look: { color: 0xff0000 } });
  game.kind('slab', { tags: ['hard'], shapes: [{ type: 'box', size: vec3(0.2, 10, 10) }], immovable: true });
  game.kind('dart', { tags: ['stinging'], shapes: [{ type: 'point' }] });
  game.kind('zone', { shapes: [{ type: 'sphere', radius: 5 }] });
});

export const bouncy = definePlugin('bouncy', { needs: ['toys'] }, (game) => {
  game.rule('hard', 'hard', { response: 'bounce' });
});

export function toyGame(plugins: readonly Plugin[] = [], options: TestOptions = {}): TestGame {
  return new TestGame({ ...options, plugins: [toys, ...plugins] });
}

/** At `x` on the x axis, and flying along it. */
export function along(x: number, speed: number = 0): Placement {
  return { position: vec3(x, 0, 0), velocity: vec3(speed, 0, 0) };
}

export function dart(game: Game, placement: Placement): Body<'dart'> {
  return game.spawn('dart', { ...placement, data: { sting: 1 } });
}

/** A marble and a slab that meet halfway through the next step, in a lane of their own. */
export function crash(game: Game): { marble: Body<'marble'>; slab: Body<'slab'> } {
  const y = 20 * game.bodies().length;
  const marble = game.spawn('marble', { position: vec3(-1.6, y, 0), velocity: vec3(60, 0, 0) });
  return { marble, slab: game.spawn('slab', { position: vec3(0, y, 0) }) };
}
