import { quat, Random, vec, vec3, type Quat, type Vec3 } from '../../src/math/index.js';

function expectNear(actual: Vec3, expected: Vec3) {
  expect(vec.distance(actual, expected)).withContext(JSON.stringify({ actual, expected })).toBeLessThan(1e-12);
}

function repeat(check: (random: Random, turn: Quat) => void) {
  const random = new Random('quat');
  for (let run = 0; run < 200; run++) check(random, quat.fromAxisAngle(random.direction(), random.range(-7, 7)));
}

describe('quat', () => {
  it('turns right-handedly about an axis of any length', () => {
    expectNear(quat.rotate(quat.aboutZ(Math.PI / 2), vec.unitX), vec.unitY);
    expectNear(quat.rotate(quat.fromAxisAngle(vec3(5, 5, 5), (2 * Math.PI) / 3), vec3(1, 2, 3)), vec3(3, 1, 2));
    expect(quat.fromAxisAngle(vec.zero, 1)).toEqual(quat.identity);
    expect(quat.heading(quat.aboutZ(-2.5))).toBeCloseTo(-2.5, 14);
  });

  it('applies the second factor first, and inverts', () => {
    repeat((random, a) => {
      const b = quat.fromAxisAngle(random.direction(), 1);
      const v = random.direction();
      expectNear(quat.rotate(quat.multiply(a, b), v), quat.rotate(a, quat.rotate(b, v)));
      expectNear(quat.rotate(quat.inverse(a), quat.rotate(a, v)), v);
    });
  });

  it('takes one direction to another, even to its opposite', () => {
    repeat((random) => {
      const from = random.direction();
      for (const to of [random.direction(), from, vec.negate(from)]) {
        expectNear(quat.rotate(quat.between(from, vec.scale(to, 3)), from), to);
      }
    });
  });

  it('keeps a ship in the plane exactly, even when it turns right round', () => {
    for (const to of [vec3(-1, 0), vec3(-1, 2), vec3(0, -1)]) {
      const look = quat.lookAlong(to);
      for (const q of [quat.between(vec.unitX, to), look, quat.turnTowards(quat.identity, look, 0.3)]) {
        expect(Math.abs(q.x) + Math.abs(q.y)).toBe(0);
      }
    }
  });

  it('rebuilds an orientation from its nose and top', () => {
    repeat((_random, q) => {
      const rebuilt = quat.lookAlong(quat.rotate(q, vec3(2, 0)), quat.rotate(q, vec3(1, 0, 3)));
      expect(quat.angleBetween(q, rebuilt)).toBeLessThan(1e-12);
    });
  });

  it('can look straight up', () => {
    expectNear(quat.rotate(quat.lookAlong(vec.unitZ), vec.unitX), vec.unitZ);
  });

  it('turns towards a goal by the allowed angle, the short way, and stops there', () => {
    repeat((random, from) => {
      const to = quat.fromAxisAngle(random.direction(), random.range(-7, 7));
      const whole = quat.angleBetween(from, to);
      const turned = quat.turnTowards(from, to, whole / 4);
      expect(quat.angleBetween(from, turned)).toBeCloseTo(whole / 4, 12);
      expect(quat.angleBetween(turned, to)).toBeCloseTo((3 * whole) / 4, 12);
      expect(quat.turnTowards(from, to, 4)).toBe(to);
    });
  });

  it('blends the short way', () => {
    const halfway = quat.nlerp(quat.aboutZ(3), quat.aboutZ(-3), 0.5);
    expectNear(quat.rotate(halfway, vec.unitX), vec3(-1, 0));
  });
});
