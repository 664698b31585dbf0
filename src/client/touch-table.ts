import type { BodyId } from '../protocol/bodies.js';
import type { Touch, TouchChange } from '../protocol/contacts.js';
import {
  MOST_PLACES,
  readVec3,
  TouchChangeNotice,
  TouchingNotice,
  TouchNormal,
  TouchPlace,
} from '../protocol/layout.js';
import type { WorldState } from '../protocol/link.js';
import { lengthened } from '../protocol/packets.js';

const ROW = TouchingNotice.places + MOST_PLACES * TouchPlace.size;
const NO_TOUCHES: readonly Touch[] = Object.freeze([]);

/** The caller's copy of the lasting contacts. The engine sends those that are awake with every step. */
export class TouchTable {
  /** A `TouchingNotice` for each contact's number. */
  private rows = new Float64Array(0);
  /** Each contact's first normal, kept close together since a pile sends thousands with every step. */
  private normals = new Float64Array(0);
  /** The numbers of each body's contacts. It is kept from the first question on, since many games ask none. */
  private byBody: Map<BodyId, number[]> | undefined;

  clear(): void {
    this.rows.fill(0);
    this.byBody = undefined;
  }

  /** Takes in a `TouchingNotice`. */
  update(data: Float64Array, at: number): void {
    const contact = data[at + TouchingNotice.contact] | 0;
    const row = contact * ROW;
    const count = data[at + TouchingNotice.count] | 0;
    if (row >= this.rows.length) this.rows = lengthened(this.rows, 2 * (row + ROW));
    if (3 * contact >= this.normals.length) this.normals = lengthened(this.normals, 6 * (contact + 1));
    const { rows, normals } = this;
    for (let i = 0; i < 3 && count > 0; i++)
      normals[3 * contact + i] = data[at + TouchingNotice.places + TouchPlace.normal + i];
    const before = rows[row + TouchingNotice.count];
    for (let i = 0, size = TouchingNotice.places + count * TouchPlace.size; i < size; i++) rows[row + i] = data[at + i];
    if (this.byBody && (before === 0) !== (count === 0)) this.#index(this.byBody, contact);
  }

  /** Takes in `TouchNormal`s. */
  updateNormals(data: Float64Array, from: number, until: number): void {
    const { normals } = this;
    for (let at = from; at < until; at += TouchNormal.size) {
      const to = 3 * (data[at + TouchNormal.contact] | 0);
      normals[to] = data[at + TouchNormal.normal];
      normals[to + 1] = data[at + TouchNormal.normal + 1];
      normals[to + 2] = data[at + TouchNormal.normal + 2];
    }
  }

  /** Until the restored engine's first reply, which numbers them its own way. */
  load({ touching = [], settings: { kinds } }: WorldState): void {
    this.clear();
    for (const [contact, { a, kindA, places }] of touching.entries()) {
      const head = [contact, a, places[0].body, kinds.indexOf(kindA), kinds.indexOf(places[0].kind), places.length];
      const tail = places.flatMap(({ normal: { x, y, z }, shape, otherShape }) => [-x, -y, -z, shape, otherShape]);
      this.update(Float64Array.from([...head, ...tail]), 0);
    }
  }

  /** Oldest partner first. */
  of(id: BodyId, kinds: readonly string[]): readonly Touch[] {
    const { rows } = this;
    const contacts = (this.byBody ??= this.#indexAll()).get(id);
    if (!contacts) return NO_TOUCHES;
    const touches: Touch[] = [];
    for (const contact of contacts) {
      const row = contact * ROW;
      const isA = rows[row + TouchingNotice.a] === id;
      for (let i = 0; i < rows[row + TouchingNotice.count]; i++) {
        const place = row + TouchingNotice.places + i * TouchPlace.size;
        const { x, y, z } = i === 0 ? readVec3(this.normals, 3 * contact) : readVec3(rows, place + TouchPlace.normal);
        touches.push({
          body: rows[row + (isA ? TouchingNotice.b : TouchingNotice.a)],
          kind: kinds[rows[row + (isA ? TouchingNotice.kindB : TouchingNotice.kindA)]],
          normal: isA ? { x: 0 - x, y: 0 - y, z: 0 - z } : { x: x + 0, y: y + 0, z: z + 0 },
          shape: rows[place + (isA ? TouchPlace.shapeA : TouchPlace.shapeB)],
          otherShape: rows[place + (isA ? TouchPlace.shapeB : TouchPlace.shapeA)],
        });
      }
    }
    return touches.sort((one, other) => one.body - other.body);
  }

  #indexAll(): Map<BodyId, number[]> {
    const byBody = new Map<BodyId, number[]>();
    for (let contact = 0; contact * ROW < this.rows.length; contact++)
      if (this.rows[contact * ROW + TouchingNotice.count] > 0) this.#index(byBody, contact);
    return byBody;
  }

  /** Enters a contact under both its bodies, or takes it out if it has ended. */
  #index(byBody: Map<BodyId, number[]>, contact: number): void {
    const row = contact * ROW;
    for (let side: number = TouchingNotice.a; side <= TouchingNotice.b; side++) {
      const id = this.rows[row + side];
      const contacts = byBody.get(id) ?? [];
      if (this.rows[row + TouchingNotice.count] > 0) contacts.push(contact);
      else contacts.splice(contacts.lastIndexOf(contact), 1);
      if (contacts.length > 0) byBody.set(id, contacts);
      else byBody.delete(id);
    }
  }
}

export function readTouchChange(data: Float64Array, at: number, kinds: readonly string[]): TouchChange {
  const place = at + TouchChangeNotice.place;
  return {
    type: data[at + TouchChangeNotice.ends] === 0 ? 'start' : 'end',
    time: data[at + TouchChangeNotice.time],
    a: data[at + TouchChangeNotice.a],
    b: data[at + TouchChangeNotice.b],
    kindA: kinds[data[at + TouchChangeNotice.kindA]],
    kindB: kinds[data[at + TouchChangeNotice.kindB]],
    shapeA: data[place + TouchPlace.shapeA],
    shapeB: data[place + TouchPlace.shapeB],
    normal: readVec3(data, place + TouchPlace.normal),
  };
}
