import { accuracyOf, tunnellingShare } from '../../bench/measure/accuracy.js';
import { summarise } from '../../bench/measure/statistics.js';
import { STEP, type BenchScene, type Simulation } from '../../bench/simulation.js';
import { WORKLOADS, workloadNamed } from '../../bench/workloads/index.js';
import { vec, vec3 } from '../../src/math/index.js';

/** An engine that knows nothing of collisions. */
function ghosts({ bodies }: BenchScene): Simulation {
  let time = 0;
  return {
    step: () => void (time += STEP),
    position: (index) => vec.addScaled(bodies[index].position, bodies[index].velocity, time),
    velocity: (index) => bodies[index].velocity,
    setVelocity: () => undefined,
  };
}

describe('the benchmarks', () => {
  for (const { name, create } of WORKLOADS) {
    it(`start ${name} the same each time, inside its bounds and without overlaps`, () => {
      const scale = name.includes('100k') ? 0.003 : 0.03;
      const scene = create(scale);
      expect(create(scale).bodies).toEqual(scene.bodies);
      expect(accuracyOf(scene, ghosts(scene))).toEqual(jasmine.objectContaining({ deepestOverlap: 0, escaped: 0 }));
    });
  }

  it('fill the stated share of the box', () => {
    const fill = (name: string, dimensions: number) => {
      const { bodies, bounds } = workloadNamed(name).create(0.05);
      const radii = bodies.map(({ shapes: [shape] }) => (shape.type === 'sphere' ? shape.radius : NaN));
      const unitBall = dimensions === 2 ? Math.PI : (4 / 3) * Math.PI;
      return radii.reduce((sum, r) => sum + unitBall * r ** dimensions, 0) / (2 * bounds!.max.x) ** dimensions;
    };
    expect(fill('gas-10k', 3)).toBeCloseTo(0.05, 9);
    expect(fill('dense-10k', 3)).toBeCloseTo(0.3, 9);
    expect(fill('flat-10k', 2)).toBeCloseTo(0.1, 9);
  });

  it('catch an engine that overlaps, leaks, gains energy and tunnels', () => {
    const scene = workloadNamed('gas-1k').create(0.1);
    const { deepestOverlap, escaped, energyDrift } = accuracyOf(scene, {
      ...ghosts(scene),
      position: (index) => vec3(index === 0 ? 1000 : 0, 0, 0),
      velocity: (index) => vec.scale(scene.bodies[index].velocity, 2),
    });
    expect(deepestOverlap).toBeGreaterThan(2.8);
    expect(escaped).toBe(1);
    expect(energyDrift).toBeCloseTo(3, 9);
    expect(tunnellingShare(ghosts, 100)).toBe(1);
  });

  it('take percentiles by nearest rank', () => {
    expect(summarise(Array.from({ length: 200 }, (_, i) => 200 - i))).toEqual({ medianMs: 100, p99Ms: 198 });
    expect(summarise([10, 9, 100])).toEqual({ medianMs: 10, p99Ms: 100 });
  });
});
