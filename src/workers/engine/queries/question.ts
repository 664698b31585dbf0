import { BOUNDS_SLOT, Finding, NONE, Query } from '../../../protocol/layout.js';
import { PROBE_SLOT } from '../state/bodies.js';
import { createPacket, reserve } from '../../../protocol/packets.js';
import { FLIGHT, SINCE, VX } from '../state/bodies.js';
import type { WorldCore } from '../state/world-core.js';

/** The query that is being answered: its numbers, its filter and its answer. Its shapes are the probe body's. */
export class Question {
  data: Float64Array = new Float64Array(0);
  at = 0;
  answers = createPacket();
  private countAt = 0;
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
  }

  open(data: Float64Array, at: number): void {
    this.data = data;
    this.at = at;
    this.countAt = reserve(this.answers, 1);
    this.answers.data[this.countAt] = 0;
  }

  get filtersKinds(): boolean {
    return this.data[this.at + Query.kindCount] !== NONE;
  }

  admitsKind(kind: number): boolean {
    const { data, at } = this;
    for (let i = 0; i < data[at + Query.kindCount]; i++) if (data[at + Query.kinds + i] === kind) return true;
    return !this.filtersKinds;
  }

  admits(slot: number): boolean {
    const { bodies, attachments } = this.core;
    const except = this.data[this.at + Query.except];
    return (
      this.admitsKind(bodies.kinds[slot]) &&
      bodies.ids[slot] !== except &&
      bodies.ids[attachments.rootOf(slot)] !== except
    );
  }

  /** Whether a search through space finds the walls: only if it names them. */
  get seeksBounds(): boolean {
    return this.filtersKinds && this.core.encounter.walls.count > 0 && this.admits(BOUNDS_SLOT);
  }

  /** Makes the probe of the query's own shapes and pose, moving along its vector. */
  loadProbe(): void {
    const { bodies, clock } = this.core;
    const { data, at } = this;
    const f = PROBE_SLOT * FLIGHT;
    bodies.flags[PROBE_SLOT] = 0;
    // Older than any body, so that it is always the encounter's a.
    bodies.ids[PROBE_SLOT] = NONE;
    for (let i = 0; i < 3; i++) {
      bodies.flights[f + i] = data[at + Query.position + i];
      bodies.flights[f + VX + i] = 0;
    }
    bodies.flights[f + SINCE] = clock.now;
    bodies.setOrientation(PROBE_SLOT, data, at + Query.orientation);
    bodies.setShapes(PROBE_SLOT, data, at + Query.kinds + Math.max(0, data[at + Query.kindCount]));
  }

  /** Adds a finding with nothing in it, and returns where it starts. */
  addBlank(): number {
    const at = reserve(this.answers, Finding.size);
    this.answers.data.fill(0, at, at + Finding.size);
    this.answers.data[at + Finding.id] = NONE;
    this.answers.data[this.countAt]++;
    return at;
  }

  /** Adds what the encounter has measured between the probe and another body. */
  addFinding(): number {
    const { encounter, bodies } = this.core;
    const probeIsA = encounter.a === PROBE_SLOT;
    const other = probeIsA ? encounter.b : encounter.a;
    const at = this.addBlank();
    const { data } = this.answers;
    encounter.locate();
    data[at + Finding.id] = bodies.ids[other];
    data[at + Finding.kind] = bodies.kinds[other];
    data[at + Finding.shape] = probeIsA ? encounter.shapeB : encounter.shapeA;
    encounter.point.write(data, at + Finding.point);
    encounter.gauge.normal.write(data, at + Finding.normal);
    for (let i = 0; i < 3 && !probeIsA; i++) data[at + Finding.normal + i] = 0 - data[at + Finding.normal + i];
    return at;
  }
}
