import { WALL } from '../geometry/solid.js';
import { BOUNDS_SLOT, Finding, NONE, Query } from '../../../protocol/layout.js';
import { ShapeType } from '../../../protocol/shape-records.js';
import { PROBE_SLOT } from '../state/bodies.js';
import { ANY_OVERLAP } from '../geometry/encounter.js';
import { EXTENTS, MAX } from '../geometry/figure.js';
import { clampToBox } from '../geometry/solid.js';
import { Vector } from '../geometry/vector.js';
import { FLIGHT, RADIUS, SINCE, VX } from '../state/bodies.js';
import type { IntList } from '../state/int-list.js';
import type { WorldCore } from '../state/world-core.js';
import type { Question } from './question.js';

/** A search looks this many times further with each round, and after the last round everywhere. */
const WIDENING = 4;
const ROUNDS = 6;

/** Questions about the world as it stands: casts, overlaps and the nearest body. */
export class Searches {
  private readonly core: WorldCore;
  private readonly question: Question;
  private readonly box = new Float64Array(EXTENTS);
  private readonly way = new Vector();
  /** What the last test measured. */
  private distance = 0;

  constructor(core: WorldCore, question: Question) {
    this.core = core;
    this.question = question;
  }

  overlap(): void {
    const { core, question } = this;
    question.loadProbe();
    core.space.measure(PROBE_SLOT, this.box);
    const found = this.#gather();
    found.sortBy(core.bodies.ids);
    for (let i = 0; i < found.length; i++) {
      core.encounter.loadNow(PROBE_SLOT, found.data[i]);
      core.encounter.findClosest();
      if (core.encounter.gauge.overlaps) question.addFinding();
    }
  }

  cast(): void {
    const { question } = this;
    const { data, at } = question;
    question.loadProbe();
    if (!this.#search(true)) return;
    const { encounter } = this.core;
    const { delay } = encounter;
    encounter.measure();
    const finding = question.addFinding();
    const answers = question.answers.data;
    answers[finding + Finding.at] = delay;
    for (let i = 0; i < 3; i++) answers[finding + Finding.point + i] += data[at + Query.vector + i] * delay;
  }

  nearest(): void {
    const { question, way } = this;
    const { encounter } = this.core;
    question.loadProbe();
    if (!this.#search(false)) return;
    const finding = question.addFinding();
    const answers = question.answers.data;
    answers[finding + Finding.at] = this.distance;
    if (this.distance === 0) return;
    way.write(answers, finding + Finding.point);
    encounter.origin.write(answers, finding + Finding.normal);
    for (let i = 0; i < 3; i++) {
      const part = answers[finding + Finding.point + i];
      answers[finding + Finding.point + i] += answers[finding + Finding.normal + i];
      answers[finding + Finding.normal + i] = part / this.distance;
    }
  }

  /** Leaves the encounter with the body that is met first along the query's vector, or is nearest. */
  #search(casting: boolean): boolean {
    const { core, box } = this;
    const { data, at } = this.question;
    const { ids } = core.bodies;
    const limit = data[at + Query.reach];
    for (let round = 0, step = core.space.grid.cell; ; round++, step *= WIDENING) {
      const reach = Math.min(limit, round < ROUNDS ? step : Infinity);
      core.space.measure(PROBE_SLOT, box);
      for (let k = 0; k < 3; k++) {
        const along = data[at + Query.vector + k];
        if (!casting || along < 0) box[k] -= casting ? -along * reach : reach;
        if (!casting || along > 0) box[MAX + k] += casting ? along * reach : reach;
      }
      const found = this.#gather();
      let best: number = NONE;
      let least = reach;
      for (let i = 0; i < found.length; i++) {
        const slot = found.data[i];
        if (casting ? !this.#castAt(slot) : !this.#measureTo(slot)) continue;
        if (this.distance > least || (this.distance === least && best !== NONE && ids[slot] > ids[best])) continue;
        best = slot;
        least = this.distance;
      }
      if (best !== NONE) return casting ? this.#castAt(best) : this.#measureTo(best);
      if (reach === limit) return false;
    }
  }

  #gather(): IntList {
    const { found } = this.core.space;
    let kept = 0;
    this.core.space.findInBox(this.box);
    for (let i = 0; i < found.length; i++) if (this.question.admits(found.data[i])) found.data[kept++] = found.data[i];
    found.length = kept;
    if (this.question.seeksBounds) found.push(BOUNDS_SLOT);
    return found;
  }

  #castAt(slot: number): boolean {
    const { encounter } = this.core;
    this.way.read(this.question.data, this.question.at + Query.vector);
    if (slot !== BOUNDS_SLOT && this.#passesBy(slot)) return false;
    encounter.loadStill(PROBE_SLOT, slot, this.way);
    if (!encounter.findContact(ANY_OVERLAP)) return false;
    this.distance = encounter.delay;
    return true;
  }

  /** Whether the line of a cast misses a body's bounding sphere by far more than round-off. */
  #passesBy(slot: number): boolean {
    const { flights } = this.core.bodies;
    const { way } = this;
    const f = slot * FLIGHT;
    const p = PROBE_SLOT * FLIGHT;
    const age = this.core.clock.now - flights[f + SINCE];
    const x = flights[f] + flights[f + VX] * age - flights[p];
    const y = flights[f + 1] + flights[f + VX + 1] * age - flights[p + 1];
    const z = flights[f + 2] + flights[f + VX + 2] * age - flights[p + 2];
    const along = x * way.x + y * way.y + z * way.z;
    const reach = flights[f + RADIUS] + flights[p + RADIUS];
    return (x * x + y * y + z * z) * (1 - 1e-12) - along * along > 1.01 * reach * reach;
  }

  /** Chooses the body's nearest shape, and leaves the way from the probe to it in `way`. */
  #measureTo(slot: number): boolean {
    const { encounter } = this.core;
    let nearest = 0;
    let least = Infinity;
    encounter.loadNow(PROBE_SLOT, slot);
    encounter.delay = 0;
    for (let shape = 0; shape < encounter.figureB.count; shape++) {
      this.#measureShape(shape);
      if (this.distance >= least) continue;
      least = this.distance;
      nearest = shape;
    }
    this.#measureShape(nearest);
    return true;
  }

  #measureShape(shape: number): void {
    const { encounter } = this.core;
    const { offset } = encounter.gauge;
    const { way } = this;
    const solid = encounter.figureB.solids[shape];
    encounter.shapeA = 0;
    encounter.shapeB = shape;
    encounter.measure();
    this.distance = Math.max(0, encounter.gauge.gap);
    if (this.distance === 0) return;
    if (solid.type === ShapeType.box) {
      way.copy(offset);
      way.negate();
      clampToBox(solid, way);
      way.add(offset);
      this.distance = Math.sqrt(way.dot(way));
      return;
    }
    way.copy(solid.type === WALL ? solid.half : offset);
    way.normalise();
    way.set(way.x * this.distance, way.y * this.distance, way.z * this.distance);
  }
}
