import type { Gauge, Pairing } from './gauge.js';
import { Slabs } from './slabs.js';
import { clampToBox, type Solid } from './solid.js';

const slabs = new Slabs();

function sweep(box: Solid, point: Solid, gauge: Gauge): boolean {
  slabs.aroundBox(box, point);
  return slabs.sweep(gauge);
}

/** Right for a sphere too, as long as its centre is in the box. */
function separate(box: Solid, point: Solid, gauge: Gauge): void {
  slabs.aroundBox(box, point);
  slabs.separate(gauge);
}

function locate(box: Solid, _: Solid, gauge: Gauge): void {
  gauge.point.copy(gauge.offset);
  clampToBox(box, gauge.point);
}

export const boxPoint: Pairing = { sweep, separate, locate };
