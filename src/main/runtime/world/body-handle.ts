import { quat } from '../../../math/index.js';
import { checkObject } from '../../../protocol/checks.js';
import type { BodyId, BodyProperties } from '../../../protocol/bodies.js';
import type { Quat, Shape, Vec3 } from '../../../protocol/shapes.js';
import type { Body, Kind, Look, Physics, Placement, Selector } from '../api/index.js';
import { checkFields, checkFinite } from '../checks.js';
import type { Scope } from '../plugins/scope.js';
import type { KindRecord } from './kind-registry.js';
import type { Population } from './population.js';

export interface LastState {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly orientation: Quat;
}

/** `look` with the fields of `changes` that are given. */
export function restyled(look: Look, changes: Look): Look {
  checkFields('look', changes);
  const result: Record<string, unknown> = { ...look };
  for (const key in changes) if (changes[key as keyof Look] !== undefined) result[key] = changes[key as keyof Look];
  return result;
}

/** The runtime's side of `Body`. It keeps what the world does not: data, look, shapes and family. */
export class BodyHandle implements Body {
  readonly id: BodyId;
  readonly kind: Kind;
  readonly data: unknown;
  alive = true;
  shapes: readonly Shape[];
  mass: number;
  look: Look;
  readonly #population: Population;
  readonly #record: KindRecord;
  readonly #spawner: Scope | undefined;
  /** Set once the world no longer has the body, and always for the bounds. */
  #last: LastState | undefined;
  #parent: BodyHandle | undefined;
  #children: Set<BodyHandle> | undefined;
  /** The step in which it was last turned, and how it stood before. */
  #turnedIn = -1;
  #turnedFrom: Quat = quat.identity;

  constructor(
    population: Population,
    id: BodyId,
    record: KindRecord,
    spawner: Scope | undefined,
    init: Pick<Placement, 'shapes' | 'mass' | 'look'> & { readonly data?: unknown },
  ) {
    this.#population = population;
    this.#record = record;
    this.#spawner = spawner;
    this.id = id;
    this.kind = record.name as Kind;
    this.data = init.data ?? {};
    this.shapes = init.shapes ?? [];
    this.mass = init.mass ?? 1;
    this.look = init.look ?? record.look;
  }

  get position(): Vec3 {
    return this.#last?.position ?? this.#population.world.position(this.id);
  }

  get velocity(): Vec3 {
    return this.#last?.velocity ?? this.#population.world.velocity(this.id);
  }

  get orientation(): Quat {
    return this.#last?.orientation ?? this.#population.world.orientation(this.id);
  }

  get parent(): BodyHandle | undefined {
    return this.#parent;
  }

  get children(): Iterable<BodyHandle> {
    return this.#children ?? [];
  }

  get selectors(): ReadonlySet<string> {
    return this.#record.selectors;
  }

  is<T extends Selector>(selector: T): this is Body<T> & { is(selector: T): true } {
    return this.#record.selectors.has(selector);
  }

  positionAt(time: number): Vec3 {
    checkFinite('time', time);
    return this.#last?.position ?? this.#population.world.positionAt(this.id, time);
  }

  place(position: Vec3): void {
    this.#population.world.place(this.id, position);
  }

  turn(orientation: Quat): void {
    const { world, clock } = this.#population;
    if (this.#turnedIn !== clock.step) {
      this.#turnedIn = clock.step;
      this.#turnedFrom = this.orientation;
    }
    world.turn(this.id, orientation);
  }

  setVelocity(velocity: Vec3): void {
    this.#population.world.setVelocity(this.id, velocity);
  }

  push(impulse: Vec3): void {
    this.#population.world.push(this.id, impulse);
  }

  reshape(shapes: readonly Shape[]): void {
    this.#population.world.reshape(this.id, shapes);
    if (!this.#last) this.shapes = shapes;
  }

  set(physics: Physics): void {
    checkObject('physics', physics);
    if ('kind' in physics) throw new TypeError("a body's kind cannot be changed: spawn a new body");
    const ignores = this.#population.idOf('ignores', physics.ignores);
    this.#population.world.update(this.id, { ...physics, ignores } satisfies BodyProperties);
    if (!this.#last) this.mass = physics.mass ?? this.mass;
  }

  attachTo(parent: Body | null): void {
    const handle = parent === null ? undefined : this.#population.handle('parent', parent);
    if (handle && (handle === this || handle.#parent === this)) {
      throw new RangeError('parent must not be the body itself, or attached to it');
    }
    if (this.#last || (handle && handle.#last)) return;
    this.#population.world.attach(this.id, handle?.id ?? null);
    this.join(handle);
  }

  passThrough(other: Body): void {
    this.#population.world.setPair(this.id, this.#population.handle('other', other).id, 'passing');
  }

  restyle(look: Look): void {
    const changed = restyled(this.look, look);
    if (!this.#last) this.look = changed;
  }

  destroy(): boolean {
    return !this.#last && this.#population.remove(this, 'destroyed');
  }

  isIn(population: Population): boolean {
    return this.#population === population;
  }

  /** A body goes with the plugin that spawned it, and with the one that defined its kind. */
  belongsTo(scope: Scope): boolean {
    return this.#spawner === scope || this.#record.scope === scope;
  }

  /** Notes whom it is attached to. As in the engine, a family has one parent and no grandchildren. */
  join(parent: BodyHandle | undefined): void {
    if (this.#parent) this.#parent.#children?.delete(this);
    const root = parent && (parent.#parent ?? parent);
    this.#parent = root;
    if (!root) return;
    (root.#children ??= new Set()).add(this);
    for (const child of [...this.children]) child.join(root);
  }

  /** From now on it is read from `last`, not from the world. */
  freeze(last: LastState): void {
    this.#last = last;
    if (this.#parent) this.#parent.#children?.delete(this);
  }

  /** Turning is instant, got drawn spread over the step. */
  drawnOrientation(fraction: number): Quat {
    const justTurned = this.#turnedIn === this.#population.clock.step && fraction < 1;
    return justTurned ? quat.nlerp(this.#turnedFrom, this.orientation, fraction) : this.orientation;
  }
}
