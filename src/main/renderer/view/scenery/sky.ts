import { quat, Random, vec, vec3 } from '../../../../math/index.js';
import { Camera } from '../../camera.js';
import { PALETTE } from '../../palette.js';
import type { Pen } from '../../pen/pen.js';
import { meshOf } from '../../raster/mesh.js';
import { Rasteriser, SUN } from '../../raster/rasteriser.js';
import type { Frame } from '../frame.js';
import { Nebula } from './nebula.js';
import { planetModel } from './planet.js';

const STAR_COLORS = [0xdce8f5, 0xa9c8ff, 0xffe2b8];
const STARS_OF_EACH_COLOR = 750;
/** Seen from above, the sky slides by this share of the ground's movement. */
const PARALLAX = 0.1;
const PLANET = {
  position: vec.scale(vec.normalize(vec3(0.8, -0.52, 0.2)), 9),
  orientation: quat.fromAxisAngle(vec3(1, 0.25, 0), 0.5),
};
/** Wherever the ship points, one of these is not far off. */
const MOONS = [
  { position: vec3(8, 3.4, -1.6), radius: 0.3, color: 0xb9a58e },
  { position: vec3(-8, -3, -2), radius: 1.3, color: 0xb0623f },
  { position: vec3(-1, 8, -4), radius: 0.6, color: 0x6fb0a8 },
  { position: vec3(1, -5, -8), radius: 0.45, color: 0xc9d4e6 },
  { position: vec3(2, -2, 9), radius: 0.7, color: 0x8a7fb8 },
];

/** All that is infinitely far away: clouds, stars, and in open space a sun, a planet and moons to steer by. */
export class Sky {
  private readonly camera = new Camera();
  private readonly nebula = new Nebula();
  private readonly solids = new Rasteriser(this.camera);
  private readonly planet = meshOf(planetModel());
  private readonly stars;

  constructor() {
    const random = new Random('stars');
    this.stars = STAR_COLORS.flatMap((color) =>
      Array.from({ length: STARS_OF_EACH_COLOR }, () => ({
        color,
        direction: random.direction(),
        brightness: random.next() ** 4,
      })),
    );
  }

  draw(pen: Pen, viewer: Camera, { planar }: Frame): void {
    const { camera } = this;
    const { x, y, width, height } = viewer.viewport;
    camera.setViewport(x, y, width, height);
    camera.focalLength = planar ? 0.75 * Math.sqrt(width * height) : viewer.focalLength;
    if (planar) {
      const turn = (PARALLAX * viewer.focalLength) / camera.focalLength / viewer.position.z;
      const orientation = quat.multiply(
        quat.fromAxisAngle(vec.unitY, -turn * viewer.position.x),
        quat.fromAxisAngle(vec.unitX, turn * viewer.position.y),
      );
      camera.look(vec.zero, quat.rotate(orientation, viewer.forward), quat.rotate(orientation, viewer.up));
    } else {
      camera.look(vec.zero, viewer.forward, viewer.up);
    }
    this.nebula.draw(pen, camera);
    this.drawStars(pen);
    if (!planar) this.drawLandmarks(pen);
  }

  private drawStars(pen: Pen): void {
    const { camera } = this;
    for (const { direction, color, brightness } of this.stars) {
      if (vec.dot(direction, camera.forward) < 0.3) continue;
      const pixel = camera.viewToPixel(camera.directionToView(direction));
      if (!camera.shows(pixel)) continue;
      pen.disc(pixel.x, pixel.y, 0.6 + 0.65 * brightness, color, 0.3 + 0.6 * brightness);
      if (brightness > 0.85) pen.glow(pixel.x, pixel.y, 7, color, 0.35);
    }
  }

  private drawLandmarks(pen: Pen): void {
    const { solids } = this;
    solids.clear();
    solids.glow(SUN, 0.3, 0xffb070, 0.55);
    solids.glow(SUN, 0.08, 0xfff0d0, 1);
    solids.dot(SUN, 0.016, PALETTE.white, 1);
    solids.glow(PLANET.position, 2.2, 0x5a62c8, 0.5, 3);
    solids.mesh(this.planet, PLANET.position, PLANET.orientation, 1, { color: 0, alpha: 1, brightness: 0.55 });
    for (const { position, radius, color } of MOONS) {
      solids.glow(position, 2 * radius, color, 0.35, 2);
      solids.ball(position, radius, color, 1);
    }
    solids.draw(pen);
  }
}
