// Also point with sphere: a point is a sphere of radius 0.
import { Approach } from './approach.js';
import type { Gauge, Pairing } from './gauge.js';
import type { Solid } from './solid.js';

const approach = new Approach();

function sweep(a: Solid, b: Solid, gauge: Gauge): boolean {
  const reach = a.radius + b.radius;
  approach.offset.copy(gauge.offset);
  approach.velocity.copy(gauge.velocity);
  approach.radius = reach - Math.min(gauge.shrink, reach / 2);
  if (reach === 0 || !approach.solve()) return false;
  gauge.enter = approach.first;
  gauge.exit = approach.last;
  return true;
}

function separate(a: Solid, b: Solid, gauge: Gauge): void {
  const { offset, normal } = gauge;
  const reach = a.radius + b.radius;
  const square = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
  gauge.gap = Math.sqrt(square) - reach;
  gauge.overlaps = square < reach * reach;
  gauge.tieCount = 0;
  normal.copy(offset);
  if (gauge.planar) normal.z = 0;
  if (normal.normalise()) return;
  // From one centre, every motion leads out.
  normal.copy(gauge.velocity);
  if (gauge.planar) normal.z = 0;
  if (!normal.normalise()) normal.scatter(gauge.seed, gauge.planar);
}

function locate(a: Solid, b: Solid, { offset, point }: Gauge): void {
  const distance = Math.sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
  const middle = (Math.max(-a.radius, distance - b.radius) + Math.min(a.radius, distance + b.radius)) / 2;
  const share = distance === 0 ? 0 : middle / distance;
  point.x = offset.x * share;
  point.y = offset.y * share;
  point.z = offset.z * share;
}

export const sphereSphere: Pairing = { sweep, separate, locate };
