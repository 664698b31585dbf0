import type { BodyId } from '../../../protocol/bodies.js';
import type { Contact, ContactList, TouchChange } from '../../../protocol/contacts.js';
import type { Undo } from '../api/index.js';
import { checkFunction } from '../checks.js';
import type { Scope } from '../plugins/scope.js';
import type { BodyHandle } from '../world/body-handle.js';
import type { KindRegistry } from '../world/kind-registry.js';
import type { Population } from '../world/population.js';
import type { Dispatcher } from './dispatcher.js';
import { viewOfContact, viewOfTouch, type PairEvent, type View } from './pair-events.js';

type EventType = PairEvent['type'];

/** A selector, or one body. */
export type Side = string | BodyHandle;

interface Listener {
  readonly order: number;
  readonly scope: Scope;
  readonly type: EventType;
  readonly self: Side;
  readonly other: Side;
  readonly handler: (event: PairEvent) => unknown;
  active: boolean;
}

/** A listener to tell, and whether its `self` is the contact's `b`. */
interface Route {
  readonly listener: Listener;
  readonly flipped: boolean;
}

type RoutesByType = Partial<Record<EventType, readonly Route[]>>;

function latestFirst(touches: readonly TouchChange[], from: number): TouchChange[] {
  return touches.filter(({ time }) => time >= from).reverse();
}

/** Takes each contact to the handlers that name its partners. One that nobody listens to never becomes an object. */
export class ContactBus {
  readonly #kinds: KindRegistry;
  readonly #population: Population;
  readonly #dispatcher: Dispatcher;
  readonly #general = new Set<Listener>();
  /** Listeners for one body come and go often, so they stay out of the cache. */
  readonly #personal = new Map<BodyId, Set<Listener>>();
  readonly #cache = new Map<string, Map<string, RoutesByType>>();
  #cachedKinds = -1;
  #added = 0;
  #touchListeners = 0;

  constructor(kinds: KindRegistry, population: Population, dispatcher: Dispatcher) {
    this.#kinds = kinds;
    this.#population = population;
    this.#dispatcher = dispatcher;
  }

  listen(scope: Scope, type: EventType, self: Side, other: Side, handler: Listener['handler']): Undo {
    checkFunction('handler', handler);
    const listener: Listener = { order: this.#added++, scope, type, self, other, handler, active: true };
    // Of two bodies, the one with fewer listeners keeps it, or each contact of a floor would go through all of them.
    const load = ({ id }: BodyHandle): number => this.#personal.get(id)?.size ?? 0;
    const body = [self, other]
      .filter((side) => typeof side !== 'string')
      .sort((a, b) => load(a) - load(b))
      .at(0);
    const group = body ? (this.#personal.get(body.id) ?? new Set<Listener>()) : this.#general;
    const touchShare = Number(type === 'start' || type === 'end');
    this.#touchListeners += touchShare;
    group.add(listener);
    if (body) this.#personal.set(body.id, group);
    else this.#cache.clear();
    return scope.own(() => {
      listener.active = false;
      this.#touchListeners -= touchShare;
      group.delete(listener);
      if (!body) this.#cache.clear();
      else if (group.size === 0) this.#personal.delete(body.id);
    });
  }

  /**
   * Merges a step's contacts and touches in time order; a hit comes before the lasting contact that it begins. A pile
   * has many touches, which are read only once somebody listens for any.
   */
  dispatch(contacts: ContactList, readTouches: () => readonly TouchChange[], stepEnd: number): void {
    if (this.#general.size === 0 && this.#personal.size === 0) return;
    let waiting: TouchChange[] | undefined;
    let reached = -Infinity;
    for (let i = 0; i < contacts.length; i++) {
      const routes = this.#routes(
        contacts.type(i),
        contacts.kindA(i),
        contacts.kindB(i),
        contacts.idA(i),
        contacts.idB(i),
      );
      if (routes.length === 0) continue;
      const contact = contacts.at(i);
      if (this.#touchListeners > 0)
        this.#touchesBefore(contact.time, (waiting ??= latestFirst(readTouches(), reached)));
      reached = contact.time;
      this.#deliver(routes, contact.a.id, contact.b.id, viewOfContact, contact, stepEnd);
    }
    if (this.#touchListeners > 0) this.#touchesBefore(Infinity, waiting ?? latestFirst(readTouches(), reached));
  }

  dispatchOne(contact: Contact, stepEnd: number): void {
    const { type, a, b } = contact;
    const routes = this.#routes(type, a.kind, b.kind, a.id, b.id);
    if (routes.length > 0) this.#deliver(routes, a.id, b.id, viewOfContact, contact, stepEnd);
  }

  dispatchTouch(change: TouchChange): void {
    const { type, kindA, kindB, a, b } = change;
    const routes = this.#routes(type, kindA, kindB, a, b);
    if (routes.length > 0) this.#deliver(routes, a, b, viewOfTouch, change, change.time);
  }

  #touchesBefore(time: number, waiting: TouchChange[]): void {
    for (let next = waiting.at(-1); next && next.time < time; next = waiting.at(-1)) {
      waiting.pop();
      this.dispatchTouch(next);
    }
  }

  #routes(type: EventType, kindA: string, kindB: string, idA: BodyId, idB: BodyId): readonly Route[] {
    const cached = this.#cached(kindA, kindB);
    const general = (cached[type] ??= this.#match(this.#general, type, kindA, kindB, idA, idB));
    if (this.#personal.size === 0) return general;
    const ofA = this.#personal.get(idA);
    const ofB = this.#personal.get(idB);
    if (!ofA && !ofB) return general;
    const personal = this.#match([...(ofA ?? []), ...(ofB ?? [])], type, kindA, kindB, idA, idB);
    return [...general, ...personal].sort((first, second) => first.listener.order - second.listener.order);
  }

  #cached(kindA: string, kindB: string): RoutesByType {
    if (this.#cachedKinds !== this.#kinds.version) this.#cache.clear();
    this.#cachedKinds = this.#kinds.version;
    let row = this.#cache.get(kindA);
    if (!row) this.#cache.set(kindA, (row = new Map<string, RoutesByType>()));
    let routes = row.get(kindB);
    if (!routes) row.set(kindB, (routes = {}));
    return routes;
  }

  #match(
    listeners: Iterable<Listener>,
    type: EventType,
    kindA: string,
    kindB: string,
    idA: BodyId,
    idB: BodyId,
  ): Route[] {
    const routes: Route[] = [];
    for (const listener of listeners) {
      if (listener.type !== type) continue;
      const { self, other } = listener;
      if (this.#names(self, kindA, idA) && this.#names(other, kindB, idB)) routes.push({ listener, flipped: false });
      if (this.#names(self, kindB, idB) && this.#names(other, kindA, idA)) routes.push({ listener, flipped: true });
    }
    return routes;
  }

  #names(side: Side, kind: string, id: BodyId): boolean {
    return typeof side === 'string' ? this.#kinds.matches(kind, side) : side.id === id;
  }

  /** `view` makes the event as one partner sees it, at most once for each. */
  #deliver<News>(
    routes: readonly Route[],
    idA: BodyId,
    idB: BodyId,
    view: View<News>,
    news: News,
    stepEnd: number,
  ): void {
    const a = this.#population.get(idA);
    const b = this.#population.get(idB);
    let forA: PairEvent | undefined;
    let forB: PairEvent | undefined;
    this.#dispatcher.enter();
    try {
      for (const { listener, flipped } of routes) {
        if (!listener.active) continue;
        const event = flipped
          ? (forB ??= view(news, true, b, a, stepEnd))
          : (forA ??= view(news, false, a, b, stepEnd));
        listener.scope.call(listener.handler, event);
      }
    } finally {
      this.#dispatcher.leave();
    }
  }
}
