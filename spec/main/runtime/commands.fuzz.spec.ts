import fc from 'fast-check';
import { definePlugin, quat, Random, vec, vec3, type Body, type Game } from 'kollision';
import { fuzzParameters } from '../../support/fuzz.js';
import { bouncy, toyGame } from './support/toys.js';

/** Does one random thing, to bodies that may be long gone. */
function meddle(game: Game, random: Random, known: Body[]) {
  const anywhere = (size: number) => vec.scale(random.direction(), random.range(0, size));
  const spawn = (attachedTo?: Body) =>
    game.spawn(random.pick(['marble', 'zone', 'dart'] as const), {
      position: anywhere(12),
      velocity: anywhere(200),
      lifetime: random.pick([0.03, Infinity, Infinity]),
      onlyIfClear: random.chance(0.2),
      data: { sting: 1 },
      attachedTo,
    });
  if (known.length === 0) spawn();
  const [a, b] = known.length > 0 ? [random.pick(known), random.pick(known)] : [];
  if (!a || !b) return;
  random.pick<() => unknown>([
    () => spawn(),
    () => spawn(),
    () => spawn(a),
    () => a.destroy(),
    () => a.place(anywhere(12)),
    () => a.push(anywhere(200)),
    () => a.turn(quat.fromAxisAngle(random.direction(), 1)),
    () => a.set({ intangible: 0.02, pierce: 1, ignores: b }),
    () => a !== b && b.parent !== a && a.attachTo(b),
    () => a.attachTo(null),
    () => a !== b && a.passThrough(b),
    () => game.query.path(a, { horizon: 0.1 }, () => undefined),
  ])();
}

describe('Random commands from handlers and between steps', () => {
  it('keep the handles and the engine in agreement, and every removal and exit is told once', () => {
    const property = fc.property(fc.integer(), (seed) => {
      const random = new Random(seed);
      const known: Body[] = [];
      const meddler = definePlugin('meddler', (game) => {
        game.rule('hard', 'bounds', { response: 'bounce' });
        game.rule('zone', 'any', { response: 'pass' });
        game.rule('dart', 'marble', { response: 'pass', remove: ['dart'] });
        game.rule('dart', 'dart', { response: 'ignore' });
        game.rule('dart', 'zone', { response: 'pass', hold: ['dart'] });
        const sometimes = () => known.length < 40 && random.chance(0.2) && meddle(game, random, known);
        for (const listen of [game.on, game.onEnter, game.onExit]) listen('any', 'any', sometimes);
        game.onRemoval('any', sometimes);
      });
      const test = toyGame([bouncy, meddler], { bounds: { min: vec3(-40, -40, -40), max: vec3(40, 40, 40) } });
      test.game.onSpawn('any', (body) => known.push(body));

      for (let step = 0; step < 30; step++) {
        for (let i = 0; i < 3; i++) meddle(test.game, random, known);
        if (random.chance(0.05)) test.replace(meddler);
        if (random.chance(0.7)) test.step();
        if (random.chance(0.7)) continue;
        const engine = test.describe().bodies.map(({ id, attachedTo, position }) => [id, attachedTo, position]);
        const handles = test.game.bodies().map(({ id, parent, position }) => [id, parent?.id ?? null, position]);
        if (JSON.stringify(engine) !== JSON.stringify(handles)) throw new Error(`They disagree in round ${step}.`);
      }

      test.remove('meddler');
      for (const body of test.game.bodies()) body.destroy();
      test.step();
      return test.removals().length === known.length && test.enters('any').length === test.exits('any').length;
    });
    expect(() => fc.assert(property, fuzzParameters(100))).not.toThrow();
  });
});
