import { clamp } from '../../../../math/scalar.js';
import { NEVER } from '../../common/clock.js';
import { IntList } from '../../common/int-list.js';
import { squaredLength } from '../../common/vector.js';
import { type Constraints, Detail, Start, Surface } from './constraints.js';
import { keepEnergy } from './energy.js';
import { warmFriction } from './friction.js';
import { lumpJams } from './jams.js';
import { LinearSystem, Row, Unknown } from './linear-system.js';
import { SequentialImpulses, warmStart } from './sequential-impulses.js';
import { ShockPropagation, yieldToSupports } from './shock-propagation.js';
import { ALLOWANCE, SLOP, SOLVABLE } from './tolerances.js';

/** An island gets this many updates of a row, within the limits on sweeps. A small one is so solved to the end. */
const UPDATES = 4000;
const FEWEST_SWEEPS = 8;
const MOST_SWEEPS = 400;
/** Up to this many rows, an island is small. */
const SMALL = 64;
/** Sweeps alone do not hold up a body that is this many times heavier than the lightest. */
const LOPSIDED = 30;
/** A solve is done once it changes no more than this share of the fastest speed. Less than the second is left over. */
const CONVERGED = 1e-9;
const LEFT_OVER = 1e-7;
/** In a large island two bodies are a jam if they sink past this share of their width, by more than the second. */
const DEEPEST = 0.3;
const CREEP = 0.02;
/** The overlap that is left alone between movable bodies there. */
const LARGE_SLOP = 0.003;
/** There the shifts get a sweep for each of these in the deepest overlap. */
const DEPTH_PER_SWEEP = 0.005;
/** No body is shifted by more than this share of its width in a tick, since it may go into one outside the island. */
const MOST_SHIFT = SOLVABLE;
/** No body is squeezed out faster than this many times the fastest surface, unless all goes far faster than that. */
const SQUIRT = 4;
const DRIVEN = 100;

/** Picks velocities that keep the rows of an island apart, and shifts that remove their overlaps. */
export class ContactSolver {
  /** Whether the last island was small, or converged. */
  isExact = true;
  /** Its unknowns are the shifts, by body. It has no bodies if none is needed. */
  readonly shifts = new LinearSystem();
  /** The contacts in which an immovable body has left another no room. */
  readonly crushing = new Set<number>();
  private readonly shiftSupports = new IntList();
  private readonly impulses = new SequentialImpulses();
  private readonly shock = new ShockPropagation();
  /** Whether any row ends up too deep. */
  private isJammed = false;
  /** The deepest overlap that needs shifting, as a share of its width; 0 if none does. */
  private deepest = NaN;

  constructor(private readonly constraints: Constraints) {}

  /** Shifts are only for a whole island: those of a part would go into the rest. */
  solve(isWhole: boolean): void {
    const { constraints, impulses } = this;
    const { system, supports } = constraints;
    const isSmall = system.rowCount <= SMALL;
    if (this.crushing.size > 0) this.crushing.clear();
    warmStart(system);
    warmFriction(constraints);
    impulses.tolerance = CONVERGED * constraints.fastest;
    const converged = impulses.solve(system, sweepsFor(system), constraints);
    this.isExact = isSmall || converged;
    if (!converged && supports.length > 0 && (isSmall || isLopsided(system))) this.shock.run(constraints);
    if (!converged) yieldToSupports(system, supports);
    if (!converged && constraints.fastestSurface === 0) keepEnergy(constraints);
    this.#limitSpeeds();
    this.#findFinalGaps();
    if (this.isJammed) this.#clearJams();
    this.shifts.clear();
    if (this.deepest > 0 && isWhole) this.#shift();
  }

  #findFinalGaps(): void {
    const { system, details, seconds } = this.constraints;
    this.isJammed = false;
    this.deepest = 0;
    for (let row = 0; row < system.rowCount; row++) {
      const at = row * Detail.size;
      const gap = details[at + Detail.gap];
      const finalGap = (details[at + Detail.finalGap] = (gap - Math.abs(gap)) / 2 - system.shortfall(row) * seconds);
      const width = details[at + Detail.width];
      // The deeper of the two, without a branch.
      const depth = (Math.abs(gap - finalGap) - gap - finalGap) / 2;
      if (depth <= 1.5 * SLOP * width) continue;
      if (depth > this.deepest * width) this.deepest = depth / width;
      if (this.isExact || finalGap < -DEEPEST * width || system.isSupport(row))
        this.isJammed ||= this.#sinksTooFar(row);
    }
  }

  #sinksTooFar(row: number): boolean {
    const { system, details, seconds, fastest } = this.constraints;
    const width = details[row * Detail.size + Detail.width];
    const shortfall = system.shortfall(row);
    if (shortfall <= LEFT_OVER * fastest) return false;
    if (this.isExact || system.isSupport(row)) return shortfall * seconds > (ALLOWANCE / 2) * width;
    return (
      shortfall * seconds >
      Math.max(CREEP * width, DEEPEST * width + Math.min(0, details[row * Detail.size + Detail.gap]))
    );
  }

  #clearJams(): void {
    const { constraints, crushing } = this;
    const { system, surfaces, fastest } = constraints;
    const { rows, rowCount } = system;
    lumpJams(constraints, (row) => this.#sinksTooFar(row), crushing);
    this.#findFinalGaps();
    if (crushing.size === 0 && !this.isExact) return;
    // Impulses that grew against a jam would throw it apart in the next tick.
    for (let at = 0; at < rowCount * Row.size; at += Row.size)
      rows[at + Row.impulse] = Math.min(rows[at + Row.impulse], rows[at + Row.mass] * fastest);
    for (let row = 0; row < rowCount; row++)
      surfaces.fill(0, row * Surface.size, row * Surface.size + Surface.velocity);
  }

  #limitSpeeds(): void {
    const { system, starts, supports, fastest, fastestSurface } = this.constraints;
    const { unknowns: v, bodyCount } = system;
    // Only a surface that drives the island can add speed without end.
    const isDriven = fastestSurface > fastest / DRIVEN;
    const squirt = isDriven ? Math.max(fastest, SQUIRT * fastestSurface) : NEVER;
    for (let body = 1; body < bodyCount; body++) {
      const at = body * Unknown.size;
      const speed = Math.sqrt(squaredLength(v, at));
      const isLeftOver = supports.length > 0 && speed <= LEFT_OVER * fastest;
      const most = isLeftOver ? 0 : Math.min(squirt, starts[body * Start.size + Start.maxSpeed]);
      for (let k = 0; k < 3 && speed > most; k++) v[at + k] = most === 0 ? 0 : (v[at + k] * most) / speed;
    }
  }

  /** Overlap is removed by position, which adds no speed. All bodies count as equally heavy in that. */
  #shift(): void {
    const { shifts, shiftSupports, impulses } = this;
    const { system, starts } = this.constraints;
    while (shifts.bodyCount < system.bodyCount) {
      const at = shifts.addBody() * Unknown.size;
      shifts.unknowns[at] = shifts.unknowns[at + 1] = shifts.unknowns[at + 2] = 0;
      shifts.unknowns[at + Unknown.inverseMass] = 1;
    }
    shifts.planar = system.planar;
    this.#addShiftRows();
    impulses.tolerance = (SLOP / 16) * starts[Start.size + Start.width];
    const sweeps = Math.max(UPDATES / shifts.rowCount, this.deepest / DEPTH_PER_SWEEP);
    impulses.solve(shifts, clamp(sweeps | 0, FEWEST_SWEEPS / 2, 4 * FEWEST_SWEEPS));
    const { unknowns, rows } = shifts;
    for (let body = 1; body < shifts.bodyCount; body++) {
      const most = MOST_SHIFT * starts[body * Start.size + Start.width];
      const square = squaredLength(unknowns, body * Unknown.size);
      for (let k = 0; k < 3 && square > most * most; k++) unknowns[body * Unknown.size + k] *= most / Math.sqrt(square);
    }
    // Whatever else is left over, no shift goes into a support.
    for (let i = 0; i < shiftSupports.length; i++) {
      const at = shiftSupports.data[i] * Row.size + Row.target;
      rows[at] = Math.min(0, rows[at]);
    }
    yieldToSupports(shifts, shiftSupports);
  }

  #addShiftRows(): void {
    const { shifts, shiftSupports, crushing } = this;
    const { system, details, contacts } = this.constraints;
    const { ends, rows: from } = system;
    const slop = this.isExact ? SLOP : LARGE_SLOP;
    shiftSupports.length = 0;
    for (let row = 0; row < system.rowCount; row++) {
      const width = details[row * Detail.size + Detail.width];
      const finalGap = details[row * Detail.size + Detail.finalGap];
      const isSupport = system.isSupport(row);
      if (isSupport ? crushing.has(contacts.data[row]) : finalGap > 2 * MOST_SHIFT * width) continue;
      const added = shifts.addRow(ends[2 * row], ends[2 * row + 1]);
      const at = added * Row.size;
      const { rows } = shifts;
      rows[at] = from[row * Row.size];
      rows[at + 1] = from[row * Row.size + 1];
      rows[at + 2] = from[row * Row.size + 2];
      rows[at + Row.impulse] = 0;
      rows[at + Row.target] = isSupport
        ? -Math.min(finalGap, details[row * Detail.size + Detail.gap]) - SLOP * width
        : -finalGap - slop * width;
      if (isSupport) shiftSupports.push(added);
    }
  }
}

function sweepsFor({ rowCount }: LinearSystem): number {
  return clamp((UPDATES / rowCount) | 0, FEWEST_SWEEPS, MOST_SWEEPS);
}

function isLopsided({ unknowns, bodyCount }: LinearSystem): boolean {
  let least = NEVER;
  let most = 0;
  for (let at = Unknown.size + Unknown.inverseMass; at < bodyCount * Unknown.size; at += Unknown.size) {
    if (unknowns[at] < least) least = unknowns[at];
    if (unknowns[at] > most) most = unknowns[at];
  }
  return most > LOPSIDED * least;
}
