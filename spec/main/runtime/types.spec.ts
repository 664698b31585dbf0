// `npm run typecheck` fails if a line under `@ts-expect-error` compiles.
import { vec3, type Body, type ContactEvent, type Game } from 'kollision';
import { along, bouncy, crash, toyGame } from './support/toys.js';

/** Mistakes that only the compiler can catch. They are never run. */
function wrongData(game: Game): void {
  // @ts-expect-error A marble has no such field.
  game.on('marble', 'dart', ({ self }) => self.data.sting);
  // @ts-expect-error `other` is typed apart from `self`.
  game.hits$('marble', 'dart').subscribe(({ other }) => other.data.dents);
  // @ts-expect-error So it is in a lasting contact.
  game.touchStarts$('marble', 'dart').subscribe(({ other }) => other.data.dents);
  // @ts-expect-error A marble has no such field there either.
  game.onTouchEnd('marble', 'dart', ({ self }) => self.data.sting);
  // @ts-expect-error A tag promises only its own data.
  game.on('hard', 'any', ({ self }) => self.data.dents);
  // @ts-expect-error The field has another type.
  game.spawn('dart', { ...along(0), data: { sting: 'sharp' } });
  // @ts-expect-error The field is misspelt.
  game.spawn('marble', { ...along(0), data: { dentz: 1 } });
  // @ts-expect-error A dart needs its data.
  game.spawn('dart', along(0));
  // @ts-expect-error A marble lacks the data that the tag promises.
  game.kind('marble', { tags: ['stinging'] });
  // @ts-expect-error The event is misspelt.
  game.emit('chyme', { pitch: 1 });
  // @ts-expect-error The payload is wrong.
  game.emit('chime', { volume: 1 });
  // @ts-expect-error The action is misspelt.
  game.input.held('jmup');
  // @ts-expect-error The row is wrong.
  game.table('prizes').add('cup', { worth: 'much' });
  // @ts-expect-error A slab is no zone.
  game.spawn('slab', along(0)) satisfies Body<'zone'>;
  // @ts-expect-error A slab does not sting.
  game.spawn('slab', along(0)) satisfies Body<'stinging'>;
}
void wrongData;

describe('The types of the API', () => {
  it('refuse a misspelt kind, as the runtime does for plain JavaScript', () => {
    const { game } = toyGame();
    const mistakes = [
      // @ts-expect-error A misspelt kind.
      () => game.on('marbel', 'slab', () => undefined),
      // @ts-expect-error A misspelt kind.
      () => game.onEnter('slab', 'marbel', () => undefined),
      // @ts-expect-error A misspelt kind.
      () => game.hits$('marbel'),
      // @ts-expect-error A misspelt kind.
      () => game.spawn('marbel', along(0)),
      // @ts-expect-error A misspelt kind.
      () => game.rule('marbel', 'slab', { response: 'bounce' }),
      // @ts-expect-error A misspelt kind.
      () => game.rule('marble', 'slab', { response: 'pass', remove: ['marbel'] }),
      // @ts-expect-error A misspelt kind.
      () => game.bodies('marbel'),
      // @ts-expect-error A misspelt kind.
      () => game.query.nearest({ point: vec3(0, 0, 0), kinds: ['marbel'] }, () => undefined),
    ];
    for (const mistake of mistakes) expect(mistake).toThrowError(/"marbel"/);
  });

  it('give each side the data of its kind, and narrow a body by `is`', () => {
    const test = toyGame([bouncy]);
    test.game.on('marble', 'slab', ({ self }) => (self.data.dents = 1));
    const body: Body = crash(test.game).marble;
    test.step();
    const dents: number | undefined = body.is('marble') ? body.data.dents : undefined;
    expect(dents).toBe(1);
  });

  it('take a body of a kind wherever one with its tag will do', () => {
    const stinger: Body<'stinging'> = toyGame().game.spawn('dart', { ...along(0), data: { sting: 3 } });
    // Failing a test for another tag leaves it what it was.
    expect(stinger.is('hard') ? 0 : stinger.data.sting).toBe(3);
  });

  it('infer the kind from a body, and let its events pass for general ones', () => {
    const test = toyGame([bouncy]);
    const heard: ContactEvent[] = [];
    test.game.on(crash(test.game).marble, 'hard', (hit) => {
      hit.self.data.dents = heard.push(hit);
    });
    test.step();
    expect(heard[0].self.data).toEqual({ dents: 1 });
  });
});
