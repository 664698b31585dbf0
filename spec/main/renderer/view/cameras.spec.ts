import { quat, vec, vec3 } from 'kollision';
import { PALETTE } from '../../../../src/main/renderer/palette.js';
import { HEIGHT, Studio, WIDTH } from './studio.js';

const box = (half: number) => ({ min: vec3(-half, -half, -half), max: vec3(half, half, half) });

describe('the camera of a planar game', () => {
  it('looks down on the followed body, and catches up when it has moved', () => {
    const studio = new Studio({ planar: true });
    studio.draw();
    expect(studio.camera.forward).toEqual(vec3(0, 0, -1));
    studio.ship.place(vec3(10, -5));
    studio.film(1);
    expect(studio.offBy({ x: WIDTH / 2, y: HEIGHT / 2 }, studio.ship.position)).toBeGreaterThan(100);
    studio.film(150);
    expect(studio.offBy({ x: WIDTH / 2, y: HEIGHT / 2 }, studio.ship.position)).toBeLessThan(0.1);
  });

  it('shows the same area on any shape of screen', () => {
    const studio = new Studio({ planar: true });
    const area = (width: number, height: number) => {
      studio.draw(width, height);
      return (width * height) / studio.camera.project(vec.zero)!.scale ** 2;
    };
    expect(area(390, 844)).toBeCloseTo(area(2560, 1080), 6);
  });

  it("stops at the world's edge, and draws that edge where it is", () => {
    const studio = new Studio({ planar: true, bounds: box(100) });
    studio.ship.place(vec3(98, 0));
    const pen = studio.draw();
    const edge = studio.camera.project(vec3(100, 0))!.x;
    expect(edge).toBeGreaterThan(0.9 * WIDTH);
    const rims = pen.inColor(PALETTE.accent).filter(({ alpha }) => alpha > 0.5);
    expect(rims.map(({ x }) => Math.round(x))).toEqual([Math.round(edge)]);
  });

  it('shows the whole world when no body is followed', () => {
    const studio = new Studio({ planar: true, bounds: box(500) });
    studio.game.follow(undefined);
    studio.draw();
    for (const corner of [vec3(-500, -500), vec3(500, 500)]) {
      expect(studio.camera.shows(studio.camera.project(corner)!)).toBeTrue();
    }
  });
});

describe('the chase camera', () => {
  it('settles behind and above the ship, in any attitude', () => {
    const studio = new Studio({});
    studio.draw();
    const attitude = quat.fromAxisAngle(vec3(1, -2, 0.5), 2.4);
    studio.ship.turn(attitude);
    studio.film(90);
    const seat = quat.rotate(quat.inverse(attitude), studio.camera.position);
    expect(seat.x).toBeLessThan(-3);
    expect(seat.y).toBeCloseTo(0, 3);
    expect(seat.z).toBeGreaterThan(1);
    expect(vec.dot(studio.camera.right, quat.rotate(attitude, vec.unitY))).toBeCloseTo(-1, 6);
  });

  it('lights up a wall as the ship comes near', () => {
    const studio = new Studio({ bounds: box(200) });
    const lit = () => studio.draw().inColor(PALETTE.accent).length;
    expect(lit()).toBe(0);
    studio.ship.place(vec3(190, 0));
    studio.test.step();
    expect(lit()).toBeGreaterThan(20);
  });

  it('draws dust as streaks that grow with speed, but not with reduced motion', () => {
    const studio = new Studio({});
    const streaks = (speed: number) => {
      studio.ship.setVelocity(vec3(speed, 0));
      const lines = studio.draw().ofType('line');
      return lines.reduce((sum, { points: [a, b] }) => sum + Math.hypot(a.x - b.x, a.y - b.y), 0);
    };
    expect(streaks(0)).toBe(0);
    expect(streaks(10)).toBeGreaterThan(0);
    expect(streaks(30)).toBeGreaterThan(2 * streaks(10));
    studio.settings.reducedMotion = true;
    expect(streaks(30)).toBe(0);
  });
});

describe('either camera', () => {
  it('keeps the followed body out of what the page covers, however it moves', () => {
    for (const planar of [true, false]) {
      const studio = new Studio({ planar, bounds: box(100) });
      studio.settings.insets = { top: 60, right: 200, bottom: 200, left: 130 };
      for (const place of [vec3(0, 0), vec3(98, -98), vec3(-98, 98)]) {
        studio.ship.place(place);
        studio.film(1);
        const { x, y } = studio.camera.project(place)!;
        expect([x > 130, x < WIDTH - 200, y > 60, y < HEIGHT - 200]).not.toContain(false);
      }
    }
  });
});

describe('screen shake', () => {
  const thrown = ({ picture: { jolt } }: Studio) => Math.hypot(jolt.x, jolt.y);

  it('throws the picture, and dies away', () => {
    const studio = new Studio({ planar: true });
    studio.test.step();
    studio.game.effect({ type: 'shake', strength: 1 });
    studio.film(2);
    expect(thrown(studio)).toBeGreaterThan(1);
    expect(studio.offBy({ x: WIDTH / 2, y: HEIGHT / 2 }, vec.zero)).toBeCloseTo(thrown(studio), 9);
    studio.film(60);
    expect(thrown(studio)).toBe(0);
  });

  it('is off with reduced motion', () => {
    const studio = new Studio({ planar: true });
    studio.settings.reducedMotion = true;
    studio.game.effect({ type: 'shake', strength: 1 });
    studio.film(2);
    expect(thrown(studio)).toBe(0);
  });
});
