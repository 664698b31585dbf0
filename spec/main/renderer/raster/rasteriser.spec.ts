import { Camera } from '../../../../src/main/renderer/camera.js';
import { DepthQueue } from '../../../../src/main/renderer/raster/depth-queue.js';
import { meshOf, reachOf } from '../../../../src/main/renderer/raster/mesh.js';
import { Rasteriser } from '../../../../src/main/renderer/raster/rasteriser.js';
import { Wires } from '../../../../src/main/renderer/raster/wires.js';
import type { Model } from '../../../../src/main/runtime/api/index.js';
import { quat, Random, vec, vec3, type Vec3 } from '../../../../src/math/index.js';
import { RecordingPen } from '../recording-pen.js';

const CUBE = meshOf({ type: 'box', size: vec3(2, 2, 2) });
const GREY = { color: 0x808080, alpha: 1 };

describe('drawing in depth', () => {
  let camera: Camera;
  let solids: Rasteriser;
  let pen: RecordingPen;

  const drawn = () => (solids.draw(pen), pen.marks);
  const cubeAt = (position: Vec3) => solids.mesh(CUBE, position, quat.identity, 1, GREY);

  beforeEach(() => {
    camera = new Camera();
    camera.setViewport(0, 0, 400, 400);
    camera.focalLength = 200;
    camera.near = 1;
    camera.look(vec.zero, vec.unitX, vec.unitZ);
    solids = new Rasteriser(camera);
    pen = new RecordingPen();
  });

  describe('Rasteriser', () => {
    it('draws only the one face of a cube that looks at the camera', () => {
      cubeAt(vec3(11, 0));
      expect(drawn().length).toBe(1);
      expect(pen.marks[0].points.map(({ x, y }) => `${x},${y}`).sort()).toEqual([
        '180,180',
        '180,220',
        '220,180',
        '220,220',
      ]);
    });

    it('draws three faces from a corner, each in a shade of its own, the sunlit top brightest', () => {
      cubeAt(vec3(10, -4, -4));
      const faces = drawn().sort((a, b) => a.y - b.y);
      expect(new Set(faces.map(({ color }) => color)).size).toBe(3);
      expect(faces[0].color >> 16).toBeGreaterThan(Math.min(faces[1].color >> 16, faces[2].color >> 16));
    });

    it('turns a model with its body', () => {
      const plank = meshOf({ type: 'box', size: vec3(8, 2, 2) });
      solids.mesh(plank, vec3(11, 0), quat.aboutZ(Math.PI / 2), 1, GREY);
      expect(Math.max(...drawn()[0].points.map(({ x }) => x))).toBeCloseTo(280, 9);
    });

    it('draws the farther first, whatever they are', () => {
      solids.ball(vec3(20, 0), 1, 2, 1);
      solids.glow(vec3(5, 0), 1, 4, 1);
      solids.dot(vec3(30, 0), 1, 1, 1);
      cubeAt(vec3(11, 0));
      expect(drawn().map(({ type }) => type)).toEqual(['disc', 'ball', 'polygon', 'glow']);
    });

    it('cuts a face off at the near plane', () => {
      const floor: Model = {
        vertices: [
          [-5, 0, 0],
          [10, -3, 0],
          [10, 3, 0],
        ],
        faces: [{ corners: [0, 1, 2] }],
      };
      solids.mesh(meshOf(floor), vec3(0, 0, -1), quat.identity, 1, GREY);
      const corners = drawn()[0].points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`);
      expect(corners.sort()).toEqual(['-40,400', '140,220', '260,220', '440,400']);
    });

    it('draws nothing that is behind the camera or out of the picture', () => {
      for (const position of [vec3(-10, 0), vec3(10, 20), vec3(10, 0, -20)]) {
        cubeAt(position);
        solids.ball(position, 1, 0, 1);
        solids.rod(position, vec.add(position, vec.unitZ), 0.1, 0, 1);
      }
      expect(drawn()).toEqual([]);
    });

    it('draws a distant body as one dot that never vanishes', () => {
      cubeAt(vec3(1e6, 0));
      expect(drawn().map(({ type, size }) => [type, size])).toEqual([['disc', 0.9]]);
    });

    it('leaves a glowing face unlit', () => {
      const { vertices } = CUBE;
      const lamp: Model = {
        vertices: [0, 4, 6].map((corner) => [vertices[3 * corner], vertices[3 * corner + 1], vertices[3 * corner + 2]]),
        faces: [{ corners: [0, 1, 2], color: 0x123457, glow: true }],
      };
      solids.mesh(meshOf(lamp), vec3(10, 0), quat.identity, 1, GREY);
      expect(drawn().map(({ color }) => color)).toEqual([0x123457]);
    });
  });

  describe('DepthQueue', () => {
    it('sorts more items than it has room for at first, and keeps the order of equal depths', () => {
      const queue = new DepthQueue();
      const random = new Random(1);
      const depths = Array.from({ length: 5000 }, () => random.int(1, 500) / 8);
      depths.forEach((depth, index) => queue.round('disc', depth, index, 0, 1, 0, 1));
      queue.draw(pen);
      expect(pen.marks.map(({ x }) => x)).toEqual([...depths.keys()].sort((a, b) => depths[b] - depths[a]));
    });
  });

  describe('Wires', () => {
    it('clips a line to the near plane and to the picture', () => {
      new Wires(pen, camera).line(vec3(-1e9, 0, -2), vec3(20, 0, -2), { color: 1, width: 1 });
      expect(pen.marks[0].points.map(({ x, y }) => [x, Math.round(y)])).toEqual([
        [200, 401],
        [200, 220],
      ]);
    });

    it('draws only the dashes that are in the picture', () => {
      new Wires(pen, camera).line(vec3(10, -1e7), vec3(10, 1e7), { color: 1, dashed: true });
      expect(pen.marks.length).toBeGreaterThan(30);
      expect(pen.marks.length).toBeLessThan(40);
    });

    it("outlines a near sphere by its true edge, which is wider than its radius at the centre's depth", () => {
      new Wires(pen, camera).sphere(vec3(5, 0), 3, { color: 1 });
      for (const { points } of pen.marks) expect(Math.hypot(points[0].x - 200, points[0].y - 200)).toBeCloseTo(150, 9);
      expect(pen.marks.length).toBeGreaterThan(20);
    });
  });

  describe('meshes', () => {
    it('name what is wrong with a model', () => {
      const vertices = [0, 1, 2].map((x) => [x, x * x, 0] as const);
      expect(() => meshOf({ vertices, faces: [{ corners: [0, 1, 3] }] })).toThrowError(
        'faces[0].corners must be three or more indices below 3, but is [0, 1, 3]',
      );
      expect(() => meshOf({ vertices: [[0, NaN, 0]], faces: [] })).toThrowError(/vertices\[0\] must be three finite/);
    });

    it("reach to a box's farthest corner", () => {
      expect(reachOf([{ type: 'box', size: vec3(2, 6, 24), offset: vec3(-2, 1) }, { type: 'point' }])).toBe(13);
    });
  });
});
