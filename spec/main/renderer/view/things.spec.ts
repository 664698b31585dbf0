import { vec, vec3, type Look } from 'kollision';
import { PALETTE } from '../../../../src/main/renderer/palette.js';
import { MOST_PARTICLES } from '../../../../src/main/renderer/view/things/particles.js';
import { PROP, Studio } from './studio.js';

const INK = 0x123456;

describe('what the picture shows', () => {
  let studio: Studio;

  beforeEach(() => {
    studio = new Studio({ planar: true });
  });

  describe('of bodies', () => {
    it('follows a body through a bounce within a step, not across it', () => {
      studio.game.rule(PROP, PROP, { response: 'bounce' });
      studio.ship.set({ immovable: true });
      // It covers 10 in the step: 5 to the ship, and 5 back.
      studio.add(vec3(7, 0), { color: INK }, { velocity: vec3(-600, 0) });
      studio.test.step();
      for (const [fraction, x] of [
        [0, 7],
        [0.25, 4.5],
        [0.5, 2],
        [1, 7],
      ]) {
        studio.fraction = fraction;
        expect(studio.offBy(studio.draw().inColor(INK)[0], vec3(x, 0))).toBeLessThan(1e-6);
      }
    });

    it('keeps a shot until the instant when a rule removed it', () => {
      studio.game.rule(PROP, PROP, { response: 'pass', remove: [PROP] });
      studio.add(vec3(7, 0), { color: INK }, { velocity: vec3(-600, 0) });
      studio.test.step();
      studio.fraction = 0.25;
      expect(studio.offBy(studio.draw().inColor(INK)[0], vec3(4.5, 0))).toBeLessThan(1e-6);
      studio.fraction = 0.6;
      expect(studio.draw().inColor(INK)).toEqual([]);
    });

    it('draws each style in its own way, and nothing of what is invisible', () => {
      const body = studio.add(vec3(5, 0), { color: INK }, { shapes: [{ type: 'sphere', radius: 1 }] });
      const types = (look: Look) => {
        body.restyle(look);
        return [
          ...new Set(
            studio
              .draw()
              .inColor(INK)
              .map(({ type }) => type),
          ),
        ].sort();
      };
      expect(types({ style: 'solid' })).toEqual(['ball']);
      expect(types({ style: 'orb' })).toEqual(['glow']);
      expect(types({ style: 'bubble' })).toEqual(['arc', 'disc']);
      expect(types({ style: 'beam' })).toEqual(['streak']);
      expect(types({ visible: false })).toEqual([]);
    });

    it('draws a texture at the size of the hit objects', () => {
      studio.add(vec3(5, 0), { texture: 'moon' });
      const [image] = studio.draw().ofType('image');
      expect(image.text).toBe('moon');
      expect(image.size).toBeCloseTo(2 * studio.camera.project(vec.zero)!.scale, 9);
    });

    it('reports a malformed model once, and draws the hit objects instead', () => {
      const report = spyOn(console, 'error');
      studio.add(vec3(5, 0), { color: INK, model: { vertices: [], faces: [{ corners: [0, 1, 2] }] } });
      expect(studio.film(3).inColor(INK).length).toBe(1);
      expect(report).toHaveBeenCalledOnceWith(jasmine.stringMatching(/kind "prop" cannot be drawn: faces\[0\]/));
    });

    it('blinks, but holds a steady half-light with reduced motion', () => {
      studio.add(vec3(5, 0), { color: INK, blink: true });
      const alphas = () => new Set(Array.from({ length: 6 }, () => studio.film(2).inColor(INK)[0].alpha));
      expect(alphas().size).toBeGreaterThan(3);
      studio.settings.reducedMotion = true;
      expect([...alphas()]).toEqual([0.6]);
    });

    it('flashes a body for a moment', () => {
      const body = studio.add(vec3(5, 0), { color: INK });
      studio.game.effect({ type: 'flash', body, seconds: 0.1 });
      expect(studio.film(1).inColor(INK)).toEqual([]);
      expect(studio.film(6).inColor(INK).length).toBe(1);
    });

    it('outlines hit objects only when asked, also those of invisible bodies', () => {
      studio.add(vec3(5, 3), { visible: false }, { shapes: [{ type: 'point', offset: vec3(1, 0) }] });
      expect(studio.draw().inColor(PALETTE.good)).toEqual([]);
      studio.settings.overlay = true;
      const [ship, point] = studio.draw().inColor(PALETTE.good);
      expect(ship.size).toBeCloseTo(studio.camera.project(vec.zero)!.scale, 9);
      expect(studio.offBy(point, vec3(6, 3))).toBeLessThan(1e-9);
    });
  });

  describe('of trails', () => {
    const TRAIL = { trail: { color: INK, seconds: 0.5 } };
    const ribbon = (steps: number) => studio.film(steps).ofType('polygon');

    it('leaves a ribbon behind a body, which outlasts it and then goes', () => {
      const body = studio.add(vec3(-10, 5), TRAIL, { velocity: vec3(30, 0) });
      const pieces = ribbon(30);
      expect(pieces.length).toBeGreaterThan(5);
      expect(Math.max(...pieces.map(({ x }) => x))).toBeLessThan(studio.camera.project(body.position)!.x);
      body.destroy();
      expect(ribbon(5).length).toBeGreaterThan(0);
      expect(ribbon(30)).toEqual([]);
    });

    it('draws none across a jump', () => {
      const body = studio.add(vec3(-15, 5), TRAIL, { velocity: vec3(5, 0) });
      ribbon(20);
      body.place(vec3(15, 5));
      const pieces = ribbon(4);
      expect(pieces.length).toBeGreaterThan(0);
      expect(Math.max(...pieces.map((piece) => studio.offBy(piece, body.position)))).toBeLessThan(30);
    });
  });

  describe('of effects', () => {
    const at = vec3(8, -4);
    const sparks = (steps: number) => studio.film(steps).ofType('polygon');

    it('throws sparks from the very point, along the normal, until they die', () => {
      studio.test.step();
      studio.game.effect({ type: 'sparks', position: at, normal: vec.unitY, count: 60, color: INK });
      expect(
        studio.offBy(
          studio
            .draw()
            .inColor(INK)
            .find(({ type }) => type === 'glow')!,
          at,
        ),
      ).toBeLessThan(1e-9);
      const flying = sparks(8);
      expect(flying.length).toBe(60);
      expect(flying.filter(({ y }) => y < studio.camera.project(at)!.y).length).toBeGreaterThan(35);
      expect(sparks(30)).toEqual([]);
    });

    it('stands still while the game does', () => {
      studio.game.effect({ type: 'explosion', position: at, radius: 3 });
      expect(studio.film(5).marks).toEqual(studio.draw().marks);
    });

    it('explodes more gently with reduced motion', () => {
      const pieces = () => {
        studio.game.effect({ type: 'explosion', position: at, radius: 3 });
        const count = sparks(3).length;
        expect(sparks(120)).toEqual([]);
        return count;
      };
      const usual = pieces();
      studio.settings.reducedMotion = true;
      expect(pieces()).toBeLessThan(usual / 2);
    });

    it('draws only so many particles, however many are asked for', () => {
      for (let burst = 0; burst < 200; burst++) studio.game.effect({ type: 'sparks', position: at, count: 1e9 });
      const count = sparks(1).length;
      expect(count).toBeGreaterThan(MOST_PARTICLES / 2);
      expect(count).toBeLessThanOrEqual(MOST_PARTICLES);
    });

    it('hears no more once it is disposed', () => {
      studio.picture.dispose();
      studio.game.effect({ type: 'explosion', position: at, radius: 3 });
      expect(sparks(2)).toEqual([]);
    });
  });
});
