import { vec, vec3 } from 'kollision';
import { World } from 'kollision/engine';
import { wallPieces } from '../../../src/main/scene-plugin/plane.js';

describe('walls from a polyline', () => {
  const STAR = Array.from({ length: 10 }, (_, corner) => vec.fromAngle((corner * Math.PI) / 5, corner % 2 ? 120 : 300));

  it('hold fast balls inside a star, corners and all, at their speed', () => {
    const world = new World({ planar: true });
    for (const piece of wallPieces(STAR, 2, true)) world.spawn({ ...piece, immovable: true });
    // Each is aimed straight at a corner.
    const balls = STAR.map((corner) => {
      const direction = vec.normalize(corner);
      const shapes = [{ type: 'sphere', radius: 3 } as const];
      return world.spawn({ position: vec.scale(direction, 40), velocity: vec.scale(direction, 20_000), shapes });
    });
    for (let step = 0; step < 60; step++) world.step(1 / 60);
    for (const ball of balls) expect(vec.length(world.position(ball))).toBeLessThan(300);
    const energy = balls.reduce((sum, ball) => sum + vec.lengthSquared(world.velocity(ball)), 0);
    expect(energy / (10 * 20_000 ** 2)).toBeCloseTo(1, 9);
  });

  it('skip repeated points, and round off both ends of an open line', () => {
    const pieces = wallPieces([vec3(0, 0), vec3(0, 0), vec3(10, 0), vec3(10, 5), vec3(10, 5)], 2, false);
    expect(pieces.map(({ shapes }) => shapes.map(({ type }) => type).join())).toEqual([
      'box,sphere',
      'box,sphere,sphere',
    ]);
  });

  it('name what is wrong', () => {
    expect(() => wallPieces([], 2, true)).toThrowError(/at least two different points/);
    expect(() => wallPieces([vec.zero, vec3(1, NaN)], 2, false)).toThrowError(/points\[1\]\.y/);
    expect(() => wallPieces(STAR, 0, false)).toThrowError('thickness must be a number above 0, got 0');
  });
});
