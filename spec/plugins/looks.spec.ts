import { vec, vec3, type Model } from 'kollision';
import { convex, leadPoint, reachOf, type Corner } from '../../src/plugins/kit/index.js';
import { addRock, at, emptyField } from './fixture.js';

function volume({ vertices, faces }: Model): number {
  let sum = 0;
  for (const { corners } of faces) {
    const [first, ...rest] = corners.map((index) => vec3(...vertices[index]));
    for (let i = 1; i < rest.length; i++) sum += vec.dot(first, vec.cross(rest[i - 1], rest[i])) / 6;
  }
  return sum;
}

/** In a closed surface whose faces all wind one way, each edge is walked once in each direction. */
function isClosed({ faces }: Model): boolean {
  const edges = faces.flatMap(({ corners }) => corners.map((from, i) => [from, corners[(i + 1) % corners.length]]));
  const walked = new Set(edges.map(String));
  return walked.size === edges.length && edges.every(([from, to]) => walked.has(`${to},${from}`));
}

describe('models', () => {
  it('wrap corners in flat faces that wind anticlockwise from outside', () => {
    const cube = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z): Corner => [x, y, z])));
    const model = convex([...cube, [0, 0.5, 0]]);
    expect(model.faces.map(({ corners }) => corners.length)).toEqual([4, 4, 4, 4, 4, 4]);
    expect(volume(model)).toBeCloseTo(8, 12);
  });

  it('are closed, light, and the size of their hit objects', () => {
    const { game, ship } = emptyField();
    const rocks = (['large', 'medium', 'small'] as const).map((size) => addRock(game, size, at(40)));
    const items = game
      .table('items')
      .keys()
      .map((type) => game.use('items').spawn({ type, position: at(40) }));
    for (const { look, shapes } of [ship, ...rocks, ...items, ...game.table('bots').values()]) {
      const model = look.model!;
      const reach = Math.max(...model.vertices.map((corner) => vec.length(vec3(...corner)))) * (look.scale ?? 1);
      expect(isClosed(model)).toBeTrue();
      expect(volume(model)).toBeGreaterThan(0);
      expect(model.faces.length).toBeLessThanOrEqual(80);
      expect(reach / reachOf(shapes)).toBeGreaterThan(0.45);
      expect(reach / reachOf(shapes)).toBeLessThan(1.2);
    }
  });
});

describe('the lead point', () => {
  it('is the target itself when no shot can catch it', () => {
    for (const velocity of [at(50), at(10), at(0, 50)]) {
      expect(leadPoint(vec.zero, { position: at(30), velocity }, 10)).toEqual(at(30));
    }
  });

  it('is found for a target that comes on as fast as the shot', () => {
    expect(leadPoint(vec.zero, { position: at(30), velocity: at(-10) }, 10)).toEqual(at(15));
  });
});
