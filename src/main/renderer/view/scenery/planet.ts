import type { Face, Model } from '../../../runtime/api/index.js';
import { TURN } from '../../pen/pen.js';

const SECTORS = 28;
/** From the south pole to the north. */
const BANDS = [
  0x4a5a9c, 0x5668b0, 0x6f7cc4, 0x5a62ac, 0x8d84c8, 0xb592c4, 0x7d78bc, 0x6068b0, 0x9488c8, 0x6c78c0, 0x5668b0,
  0x4a5a9c,
];
const RINGS = [
  { inner: 1.35, outer: 1.68, color: 0x343660 },
  { inner: 1.74, outer: 1.92, color: 0x252a4e },
];

/** A banded planet of radius 1, with rings. */
export function planetModel(): Model {
  const vertices: [number, number, number][] = [];
  const faces: Face[] = [];
  const circle = (radius: number, z: number): number => {
    for (let sector = 0; sector < SECTORS; sector++) {
      vertices.push([radius * Math.cos((TURN * sector) / SECTORS), radius * Math.sin((TURN * sector) / SECTORS), z]);
    }
    return vertices.length - SECTORS;
  };
  const join = (lower: number, upper: number, color: number, glow: boolean): void => {
    for (let sector = 0; sector < SECTORS; sector++) {
      const next = (sector + 1) % SECTORS;
      faces.push({ corners: [lower + sector, lower + next, upper + next, upper + sector], color, glow });
    }
  };
  const parallels = Array.from({ length: BANDS.length + 1 }, (_, index) => {
    const angle = (Math.PI * index) / BANDS.length;
    return circle(Math.sin(angle), -Math.cos(angle));
  });
  BANDS.forEach((color, band) => join(parallels[band], parallels[band + 1], color, false));
  for (const { inner, outer, color } of RINGS) {
    const [inside, outside] = [circle(inner, 0), circle(outer, 0)];
    join(outside, inside, color, true);
    join(inside, outside, color, true);
  }
  return { vertices, faces };
}
