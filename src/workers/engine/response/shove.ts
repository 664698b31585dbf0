import { BOUNDS_SLOT } from '../../../protocol/layout.js';
import { PRESSING } from '../geometry/encounter.js';
import { EXTENTS, MAX } from '../geometry/figure.js';
import { Vector } from '../geometry/vector.js';
import { FLIGHT, RADIUS } from '../state/bodies.js';
import type { WorldCore } from '../state/world-core.js';
import { Neighbourhood } from './neighbourhood.js';

const SLIDES = 3;
/** A way that a wall leaves less of than this, squared, is blocked. */
const BLOCKED = 1e-6;
const MOST_LAYERS = 64;

/** Moves a body by position alone, never through an immovable one and never out of the bounds. */
export class Shove {
  /** The way to go. */
  readonly way = new Vector();
  private readonly core: WorldCore;
  private readonly neighbourhood: Neighbourhood;
  private readonly box = new Float64Array(EXTENTS);
  private readonly travel = new Float64Array(3);
  private readonly wall = new Vector();
  /** How much of the way is free. */
  private share = 1;

  constructor(core: WorldCore) {
    this.core = core;
    this.neighbourhood = new Neighbourhood(core);
  }

  /** Goes along `way`, sliding along what is in it. Returns whether the body got anywhere. */
  push(root: number): boolean {
    const { core, way, wall } = this;
    const riders = core.attachments.ridersOf(root);
    const most = Math.max(Math.sqrt(way.dot(way)), core.bodies.flights[root * FLIGHT + RADIUS]);
    let moved = false;
    for (let slide = 0; slide < SLIDES; slide++) {
      this.share = 1;
      this.#clip(root);
      for (let i = 0; i < riders.length; i++) this.#clip(riders[i]);
      const { share } = this;
      if (share * Math.sqrt(way.dot(way)) > core.encounter.gauge.margin || share === 1) {
        this.#move(root);
        moved = true;
      }
      if (share === 1) break;
      // Go as far along the wall as it takes to make the same headway.
      const square = way.dot(way);
      const into = way.dot(wall);
      const left = 1 - (into * into) / square;
      if (left < BLOCKED) break;
      const stretch = Math.min((1 - share) / left, most / Math.sqrt(square * left));
      way.set((way.x - into * wall.x) * stretch, (way.y - into * wall.y) * stretch, (way.z - into * wall.z) * stretch);
    }
    return moved;
  }

  /** Takes a body that is buried among immovable ones to the nearest free place along an axis, if there is one. */
  unearth(slot: number): boolean {
    const { core, way, travel } = this;
    const { flights } = core.bodies;
    const root = core.attachments.rootOf(slot);
    core.anchor(root);
    const home = flights.slice(root * FLIGHT, root * FLIGHT + 3);
    let best = home;
    let shortest = Infinity;
    for (let side = 0; side < (core.settings.planar ? 4 : 6); side++) {
      travel.fill(0)[side >> 1] = side % 2 === 0 ? 1 : -1;
      way.read(travel, 0);
      const distance = this.#burrow(slot, root);
      if (distance < shortest) [shortest, best] = [distance, flights.slice(root * FLIGHT, root * FLIGHT + 3)];
      flights.set(home, root * FLIGHT);
      this.#relocate(root);
    }
    flights.set(best, root * FLIGHT);
    this.#relocate(root);
    return shortest < Infinity;
  }

  /** Goes along `way` until the body overlaps nothing immovable. Returns how far that was. */
  #burrow(slot: number, root: number): number {
    const { core, way, neighbourhood } = this;
    const { encounter } = core;
    let distance = 0;
    for (let layer = 0; layer < MOST_LAYERS; layer++) {
      const touching = neighbourhood.findTouching(slot);
      let thickness = 0;
      for (const other of touching.data.subarray(0, touching.length)) {
        if (!core.isFixed(other) || !neighbourhood.areSolid(slot, other)) continue;
        encounter.loadStill(slot, other, way);
        if (!encounter.overlapsDeeply()) continue;
        if (other === BOUNDS_SLOT) return Infinity;
        encounter.findParting(false);
        thickness = Math.max(thickness, encounter.delay);
      }
      if (thickness === 0) return distance;
      distance += thickness;
      this.share = thickness;
      this.#move(root);
    }
    return Infinity;
  }

  #clip(slot: number): void {
    const { core, box, travel } = this;
    const { space } = core;
    this.way.write(travel, 0);
    space.measure(slot, box);
    for (let k = 0; k < 3; k++) box[travel[k] > 0 ? MAX + k : k] += travel[k];
    space.findInBox(box);
    const { found } = space;
    let fixed = 0;
    for (let i = 0; i < found.length; i++) if (core.isFixed(found.data[i])) found.data[fixed++] = found.data[i];
    found.length = fixed;
    if (core.encounter.walls.count > 0) found.push(BOUNDS_SLOT);
    found.sortBy(core.bodies.ids);
    for (let i = 0; i < found.length; i++) this.#clipBy(slot, found.data[i]);
  }

  #clipBy(slot: number, other: number): void {
    const { encounter } = this.core;
    if (!this.neighbourhood.areSolid(slot, other)) return;
    encounter.loadStill(slot, other, this.way);
    // What it is in already cannot stop it, or it would never get out of two at once. The bounds always do.
    if (other !== BOUNDS_SLOT && encounter.overlapsDeeply()) return;
    if (!encounter.findContact(PRESSING) || encounter.delay >= this.share) return;
    encounter.measure();
    this.share = encounter.delay;
    this.wall.copy(encounter.gauge.normal);
  }

  #move(root: number): void {
    const { core, way, share } = this;
    const { flights } = core.bodies;
    core.anchor(root);
    flights[root * FLIGHT] += way.x * share;
    flights[root * FLIGHT + 1] += way.y * share;
    flights[root * FLIGHT + 2] += way.z * share;
    this.#relocate(root);
  }

  #relocate(root: number): void {
    const { core } = this;
    const riders = core.attachments.ridersOf(root);
    core.launch(root);
    core.space.place(root);
    for (let i = 0; i < riders.length; i++) core.space.place(riders[i]);
  }
}
