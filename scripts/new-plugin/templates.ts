export interface Names {
  /** `gravity-well` */
  readonly name: string;
  /** `Gravity well` */
  readonly label: string;
  /** `gravityWellPlugin` */
  readonly constant: string;
  /** `gravityWellOrb` */
  readonly kind: string;
}

export function pluginSource({ name, label, constant, kind }: Names): string {
  return `import { definePlugin, vec } from 'kollision';
import type {} from 'kollision/plugins';

declare module 'kollision' {
  interface Kinds {
    ${kind}: { points: number };
  }
}

const COLOR = 0x6dffb0;

/** Orbs appear near the ship, and are worth points to fly through. */
export const ${constant} = definePlugin('${name}', { needs: ['combat', 'player'] }, (game) => {
  const { ship } = game.use('player');
  let collected = 0;

  // What there is.
  game.kind('${kind}', {
    shapes: [{ type: 'sphere', radius: 2 }],
    lifetime: 15,
    look: { style: 'orb', color: COLOR, glow: 0.8, blip: { shape: 'ring' } },
  });

  // What the engine does at the instant of contact.
  game.rule('${kind}', 'player', { response: 'pass', remove: ['${kind}'] });
  game.rule('${kind}', 'bounds', { response: 'bounce' });

  // What that means for the game.
  game.on('${kind}', 'player', ({ self, point }) => {
    collected++;
    game.emit('score', { points: self.data.points, position: point });
    game.effect({ type: 'sparks', position: point, color: COLOR });
    show();
  });

  function show(): void {
    game.hud('collected', { type: 'text', label: '${label}', text: String(collected), color: COLOR, order: 20 });
  }

  function spawnOrb(): void {
    const position = vec.addScaled(ship.position, game.random.direction(game.world.planar), 30);
    game.spawn('${kind}', { position, data: { points: 100 } });
  }

  game.every(5, spawnOrb);
  spawnOrb();
  show();
});
`;
}

export function pluginSpec({ name, constant, kind }: Names): string {
  return `import { vec3 } from 'kollision';
import { combat, player } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { ${constant} } from '../../src/custom-plugins/${name}.js';

describe('${name}', () => {
  it('gives points for an orb that meets the ship', () => {
    const test = new TestGame({ plugins: [combat, player, ${constant}], planar: true });
    const orb = test.game.spawn('${kind}', { position: vec3(10, 0), velocity: vec3(-20, 0), data: { points: 7 } });

    test.run(1);

    expect(test.hits(orb, 'player').length).toBe(1);
    expect(orb.alive).toBeFalse();
    expect(test.game.use('player').score).toBe(7);
  });
});
`;
}
