import { definePlugin, vec, vec3, type Body, type Game } from 'kollision';
import { TestGame } from 'kollision/testing';
import { along, bouncy, toyGame } from './support/toys.js';

const nothing = () => undefined;
const wrong = (value: unknown) => value as never;
const ball = (radius: number) => [{ type: 'sphere', radius }] as const;

/** The start of the message, and a call that earns it. */
const MISTAKES: [string, (game: Game, body: Body) => unknown][] = [
  ['position.x must', (game) => game.spawn('marble', along(NaN))],
  ['position must', (game) => game.spawn('marble', wrong({}))],
  ['options must', (game) => game.spawn('marble', wrong(undefined))],
  ['velocity.x must', (game) => game.spawn('marble', along(0, Infinity))],
  ['mass must', (game) => game.spawn('marble', { ...along(0), mass: -1 })],
  ['shapes[0].radius must', (game) => game.spawn('marble', { ...along(0), shapes: ball(-1) })],
  ['look.scale must', (game) => game.spawn('marble', { ...along(0), look: { scale: -1 } })],
  ['attachedTo must', (game) => game.spawn('marble', { ...along(0), attachedTo: wrong(1) })],
  ['ignores must', (game) => game.spawn('marble', { ...along(0), ignores: toyGame().game.spawn('zone', along(0)) })],
  ['kind "ghost" is not defined', (game) => game.spawn(wrong('ghost'), wrong(along(0)))],
  ['kind "bounds" is not defined', (game) => game.spawn('bounds', along(0))],
  ['shapes[0].radius must', (game) => game.kind('novelty', { shapes: ball(0) })],
  ['drag must', (game) => game.kind('novelty', { drag: NaN })],
  ['kind must not be "hard"', (game) => game.kind(wrong('hard'))],
  ['a tag must not be "slab"', (game) => game.tags(wrong('slab'))],
  ['position.y must', (_, body) => body.place(vec3(0, -Infinity, 0))],
  ['velocity.z must', (_, body) => body.setVelocity(vec3(0, 0, NaN))],
  ['impulse.x must', (_, body) => body.push(vec3(NaN, 0, 0))],
  ['orientation must not be zero', (_, body) => body.turn({ x: 0, y: 0, z: 0, w: 0 })],
  ['shapes[0].size.y must', (_, body) => body.reshape([{ type: 'box', size: vec3(1, -1, 1) }])],
  ['lifetime must', (_, body) => body.set({ mass: 5, lifetime: -1 })],
  ['pierce must', (_, body) => body.set({ pierce: 0.5 })],
  ['parent must', (_, body) => body.attachTo(body)],
  ['other must', (_, body) => body.passThrough(wrong(undefined))],
  ['time must', (_, body) => body.positionAt(NaN)],
  ['look.trail.width must', (_, body) => body.restyle({ trail: { color: 0, width: NaN } })],
  ['response must', (game) => game.rule('marble', 'slab', { response: wrong('explode') })],
  ['each of hold must', (game) => game.rule('marble', 'slab', { response: 'pass', hold: [wrong('zone')] })],
  ['minSpeed must', (game) => game.rule('marble', 'slab', { response: 'bounce', minSpeed: NaN })],
  ['bounds.min.x must', (game) => game.configure({ bounds: { min: vec3(1, 0, 0), max: vec3(0, 1, 1) } })],
  ['handler must', (game) => game.on('marble', 'slab', wrong(undefined))],
  ['other is "ghost", which is no kind', (game) => game.on('marble', wrong('ghost'), nothing)],
  ['seconds must', (game) => game.after(-1, nothing)],
  ['seconds must', (game) => game.every(0, nothing)],
  ['horizon must', (game, body) => game.query.nextContact(body, { horizon: NaN }, nothing)],
  ['direction must', (game) => game.query.rayCast({ origin: vec.zero, direction: vec.zero }, nothing)],
  ['answer must', (game) => game.query.nearest({ point: vec.zero }, wrong(null))],
  ['source.subscribe must', (game) => game.subscribe(wrong([]))],
  ['label must', (game) => game.action('jump', wrong({ keys: ['Space'] }))],
  ['keys must', (game) => game.action('jump', { label: 'Jump', keys: wrong('Space') })],
  ['effect.radius must', (game) => game.effect({ type: 'ring', position: vec.zero, radius: -1 })],
  ['effect.position.x must', (game) => game.effect({ type: 'sparks', position: vec3(NaN, 0, 0) })],
  ['effect.type must', (game) => game.effect(wrong({ type: 'confetti' }))],
  ['tone.seconds must', (game) => game.sound([{ wave: 'sine', frequency: 1, seconds: Infinity }])],
  ['tone.wave must', (game) => game.sound([{ wave: wrong('hum'), frequency: 1, seconds: 1 }])],
  ['entry.value must', (game) => game.hud('bar', { type: 'bar', value: NaN, max: 1 })],
  ['entry.type must', (game) => game.hud('bar', wrong({ text: 'Hello' }))],
  ['marker.points.1.y must', (game) => game.marker('way', { type: 'path', points: [vec.zero, vec3(0, NaN)] })],
  ["a plugin's name must", () => definePlugin('', nothing)],
  ['setup of plugin "empty" must', () => definePlugin('empty', {}, wrong(undefined))],
  ['plugin must', () => new TestGame({ plugins: [wrong(undefined)] })],
  ['seed must', () => new TestGame({ seed: NaN })],
];

describe('Bad input to the plugin API', () => {
  function start() {
    const test = toyGame([bouncy]);
    test.game.spawn('slab', along(5));
    return { test, body: test.game.spawn('marble', along(0, 20)) };
  }

  function ending({ test, body }: ReturnType<typeof start>) {
    test.run(0.5);
    const shown = [body.look, body.shapes, body.mass, test.hud.size, test.markers.size, test.effects, test.sounds];
    return [test.describe(), test.stateHash(), test.actions, shown];
  }

  for (const [index, [message, mistake]] of MISTAKES.entries()) {
    it(`is refused at the call, and changes nothing: ${message} (${index + 1})`, () => {
      const run = start();
      expect(() => mistake(run.test.game, run.body)).toThrowMatching((error: Error) =>
        error.message.startsWith(message),
      );
      expect(ending(run)).toEqual(ending(start()));
    });
  }
});
