// What the editor's buttons and fields do to the open scene. Each throws the reason if it cannot be done.
import { vec, vec3, type Vec3 } from 'kollision';
import type { SceneBody } from '../../../scene/index.js';
import type { Lab } from '../lab.js';
import { addBody, copyBody, deleteBody, difference, editBody, type Addition } from './edit.js';
import { clearPlace } from './extent.js';
import { reachOf, sampleBody, type ShapeType } from './shapes.js';

function insert(lab: Lab, { scene, name }: Addition): void {
  lab.revise(scene);
  lab.select(name);
}

/** A body of one shape, about so wide, in a clear place near `wanted`. */
export function addSample(lab: Lab, type: ShapeType, wanted: Vec3, width: number): void {
  const body = sampleBody(type, width);
  const grid = 10 ** Math.floor(Math.log10(width));
  const snapped = (part: number): number => Math.round(part / grid) * grid;
  const near = vec3(snapped(wanted.x), snapped(wanted.y), lab.scene.planar ? 0 : snapped(wanted.z));
  insert(lab, addBody(lab.scene, { ...body, position: clearPlace(lab.scene, near, reachOf(body) || width / 2) }));
}

/** The copy stands beside the original, or `width` away from one that is larger than that. */
export function copySelected(lab: Lab, width: number): void {
  const { scene, selectedBody: body } = lab;
  if (!body) return;
  const place = clearPlace(scene, body.position, Math.min(reachOf(body) || width / 2, 2 * width));
  const shift = vec.sub(place, body.position);
  insert(lab, copyBody(scene, body.id, vec.length(shift) > width / 100 ? shift : vec3(0, width)));
}

export function deleteSelected(lab: Lab): void {
  if (lab.selected !== undefined) lab.revise(deleteBody(lab.scene, lab.selected));
}

/** It stays selected under a new id. */
export function changeSelected(lab: Lab, change: (body: SceneBody) => SceneBody): void {
  const { scene, selectedBody: body } = lab;
  if (!body) return;
  const after = change(body);
  lab.revise(editBody(scene, body.id, difference(body, after)));
  lab.select(after.id);
}
