import { locateBetweenBoxes } from './box-box-point.js';
import type { Gauge, Pairing } from './gauge.js';
import { Slabs } from './slabs.js';
import type { Solid } from './solid.js';

/** Edges whose cross product has a smaller square are parallel, and the faces' axes cover them. */
const PARALLEL = 1e-26;

const slabs = new Slabs();

function addFaces(axes: Float64Array, a: Solid, b: Solid): void {
  for (let k = 0; k < 9; k += 3) {
    for (let i = 0; i < 3; i++) slabs.data[slabs.next + i] = axes[k + i];
    slabs.keep(a, b);
  }
}

function loadFaces(a: Solid, b: Solid): void {
  slabs.count = 0;
  addFaces(a.axes, a, b);
  addFaces(b.axes, a, b);
  slabs.faces = slabs.count;
}

function addEdges(a: Solid, b: Solid): void {
  const { data } = slabs;
  const u = a.axes;
  const v = b.axes;
  for (let i = 0; i < 9; i += 3) {
    for (let j = 0; j < 9; j += 3) {
      const x = u[i + 1] * v[j + 2] - u[i + 2] * v[j + 1];
      const y = u[i + 2] * v[j] - u[i] * v[j + 2];
      const z = u[i] * v[j + 1] - u[i + 1] * v[j];
      const square = x * x + y * y + z * z;
      if (square < PARALLEL) continue;
      const length = Math.sqrt(square);
      const at = slabs.next;
      data[at] = x / length;
      data[at + 1] = y / length;
      data[at + 2] = z / length;
      slabs.keep(a, b);
    }
  }
}

function sweep(a: Solid, b: Solid, gauge: Gauge): boolean {
  loadFaces(a, b);
  if (!slabs.sweep(gauge)) return false;
  addEdges(a, b);
  return slabs.sweep(gauge);
}

function separate(a: Solid, b: Solid, gauge: Gauge): void {
  loadFaces(a, b);
  addEdges(a, b);
  slabs.separate(gauge);
}

export const boxBox: Pairing = { sweep, separate, locate: locateBetweenBoxes };
