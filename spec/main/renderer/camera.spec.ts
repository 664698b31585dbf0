import { Camera } from '../../../src/main/renderer/camera.js';
import { OrbitRig } from '../../../src/main/renderer/orbit-rig.js';
import { vec, vec3 } from '../../../src/math/index.js';

describe('Camera', () => {
  let camera: Camera;

  beforeEach(() => {
    camera = new Camera();
    camera.setViewport(100, 0, 800, 600);
    camera.focalLength = 500;
    camera.look(vec3(0, 0, 50), vec3(0, 0, -1), vec.unitY);
  });

  it('shows +x to the right and +y up, smaller with depth', () => {
    expect(camera.project(vec3(10, 5))).toEqual({ x: 600, y: 250, depth: 50, scale: 10 });
    expect(camera.project(vec3(10, 5, -50))).toEqual({ x: 550, y: 275, depth: 100, scale: 5 });
  });

  it('shows nothing that is behind the near plane', () => {
    expect(camera.project(vec3(0, 0, 49.6))).toBeUndefined();
    expect(camera.project(vec3(0, 0, 49.5))).toBeDefined();
  });

  it('finds the point under a pixel, with z exactly 0, from any slant', () => {
    camera.look(vec3(3.3, -41.7, 29.1), vec3(0.1, 1, -0.7), vec.unitZ);
    const { x, y } = camera.project(vec3(7, -2))!;
    const point = camera.unproject(x, y)!;
    expect(vec.distance(point, vec3(7, -2))).toBeLessThan(1e-12);
    expect(point.z).toBe(0);
  });

  it('finds no point above the horizon', () => {
    camera.look(vec3(0, 0, 5), vec.unitX, vec.unitZ);
    expect(camera.unproject(500, 100)).toBeUndefined();
  });

  it('sees a sphere until all of it has left the picture', () => {
    // The right-hand side of the picture passes through x = 40, with a slope of 0.8.
    const touching = 40 + 2 * Math.sqrt(1 + 0.8 * 0.8);
    expect(camera.sees(camera.toView(vec3(touching - 0.01, 0)), 2)).toBeTrue();
    expect(camera.sees(camera.toView(vec3(touching + 0.01, 0)), 2)).toBeFalse();
    expect(camera.sees(camera.toView(vec3(0, 0, 53)), 2)).toBeFalse();
  });

  describe('on an OrbitRig', () => {
    it('fits a box into the picture, flat or tilted', () => {
      for (const tilt of [0, 0.9]) {
        Object.assign(new OrbitRig(), { tilt, yaw: tilt }).fit({ min: vec3(10, 0, 0), max: vec3(90, 20, 30) }, camera);
        const corners = [10, 90].flatMap((x) =>
          [0, 20].flatMap((y) => [0, 30].map((z) => camera.project(vec3(x, y, z))!)),
        );
        expect(corners.every((corner) => camera.shows(corner))).toBeTrue();
        expect(corners.every((corner) => camera.shows(corner, 100))).toBeFalse();
      }
    });

    it('keeps what is under the pointer there when it zooms, and takes it along when it pans', () => {
      const rig = new OrbitRig();
      rig.apply(camera);
      const point = camera.unproject(200, 150)!;
      rig.zoom(camera, 3, 200, 150);
      rig.pan(camera, 30, -10);
      expect(rig.span).toBeCloseTo(20 / 3, 12);
      expect(camera.project(point)!.x).toBeCloseTo(230, 6);
      expect(camera.project(point)!.y).toBeCloseTo(140, 6);
    });
  });
});
