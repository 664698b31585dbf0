import { clamp, lerp, vec, vec3 } from '../../src/math/index.js';

describe('vec', () => {
  const a = vec3(1, 2, 3);
  const b = vec3(4, -5, 6);

  it('adds, subtracts and scales', () => {
    expect(vec.add(a, b)).toEqual(vec3(5, -3, 9));
    expect(vec.sub(a, b)).toEqual(vec3(-3, 7, -3));
    expect(vec.scale(a, 2)).toEqual(vec3(2, 4, 6));
    expect(vec.addScaled(a, b, 2)).toEqual(vec3(9, -8, 15));
    expect(vec.negate(vec3(1, -2))).toEqual(vec3(-1, 2));
  });

  it('multiplies right-handedly', () => {
    expect(vec.dot(a, b)).toBe(12);
    expect(vec.cross(a, b)).toEqual(vec3(27, 6, -13));
  });

  it('measures', () => {
    expect(vec.length(vec3(2, 3, 6))).toBe(7);
    expect(vec.distance(a, vec3(3, 5, 9))).toBe(7);
    expect(vec.distanceSquared(a, vec3(3, 5, 9))).toBe(49);
    expect(vec.angleBetween(vec3(2, 0), vec3(-3, 3))).toBeCloseTo(0.75 * Math.PI, 14);
  });

  it('normalizes, with a fallback for no length', () => {
    expect(vec.normalize(vec3(3, 4))).toEqual(vec3(0.6, 0.8));
    expect(vec.normalize(vec.zero)).toEqual(vec.zero);
    expect(vec.normalize(vec.zero, vec.unitY)).toEqual(vec.unitY);
  });

  it('limits only what is too long', () => {
    expect(vec.limit(vec3(6, 8), 5)).toEqual(vec3(3, 4));
    expect(vec.limit(a, 5)).toEqual(a);
  });

  it('reflects, blends and finds a perpendicular', () => {
    expect(vec.reflect(a, vec.unitY)).toEqual(vec3(1, -2, 3));
    expect(vec.lerp(a, b, 0.5)).toEqual(vec3(2.5, -1.5, 4.5));
    expect(vec.perpendicular(vec3(3, 4, 9))).toEqual(vec3(-0.8, 0.6));
    expect(vec.perpendicular(vec.unitZ)).toEqual(vec.unitY);
  });

  it('goes from an angle and back', () => {
    const v = vec.fromAngle(-2, 5);
    expect(vec.angle(v)).toBeCloseTo(-2, 14);
    expect(vec.length(v)).toBeCloseTo(5, 14);
  });
});

describe('clamp and lerp', () => {
  it('clamps on both sides', () => {
    expect([-1, 1, 3].map((value) => clamp(value, 0, 2))).toEqual([0, 1, 2]);
  });

  it('reaches both ends exactly', () => {
    expect([0, 1].map((t) => lerp(1e17, 0.1, t))).toEqual([1e17, 0.1]);
  });
});
