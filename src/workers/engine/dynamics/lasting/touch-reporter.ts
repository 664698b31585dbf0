import {
  NoticeType,
  SLOT_BITS,
  TouchChangeNotice,
  TouchingNotice,
  TouchNormal,
  TouchPlace,
} from '../../../../protocol/layout.js';
import { createPacket, recycle, reserve } from '../../../../protocol/packets.js';
import type { Bodies } from '../../bodies/bodies.js';
import type { Clock } from '../../common/clock.js';
import type { IntList } from '../../common/int-list.js';
import type { Notices } from '../notices.js';
import { type ContactTable, Place, TOUCHING } from './contact-table.js';

/** Tells the caller where bodies touch, and when that starts and ends. */
export class TouchReporter {
  /** `TouchChangeNotice`s. They wait for a step with a length, so that asking a query loses none. */
  readonly changes = createPacket();

  constructor(
    private readonly bodies: Bodies,
    private readonly table: ContactTable,
    private readonly notices: Notices,
    private readonly clock: Clock,
  ) {}

  start(contact: number): void {
    this.table.set(contact, TOUCHING, true);
    this.#change(contact, 0);
    this.places(contact);
  }

  /** Does nothing unless it is touching. */
  end(contact: number): void {
    if (!this.table.has(contact, TOUCHING)) return;
    this.table.set(contact, TOUCHING, false);
    this.#change(contact, 1);
    this.places(contact);
  }

  /** For touching pairs of balls that were measured again, of which nothing but the normal can have changed. */
  turned({ data: contacts, length }: IntList): void {
    if (length === 0) return;
    const start = this.notices.add(NoticeType.normals, length * TouchNormal.size);
    const { data } = this.notices.packet;
    const places = this.table.places[0];
    for (let i = 0, at = start; i < length; i++, at += TouchNormal.size) {
      const from = (contacts[i] & SLOT_BITS) * Place.size;
      data[at + TouchNormal.contact] = contacts[i];
      data[at + TouchNormal.normal] = places[from];
      data[at + TouchNormal.normal + 1] = places[from + 1];
      data[at + TouchNormal.normal + 2] = places[from + 2];
    }
  }

  places(contact: number): void {
    const { table, notices } = this;
    const count = table.has(contact, TOUCHING) ? table.counts[contact] : 0;
    const at = notices.add(NoticeType.touching, TouchingNotice.places + count * TouchPlace.size);
    const { data } = notices.packet;
    data[at + TouchingNotice.contact] = contact;
    data[at + TouchingNotice.count] = count;
    this.#writeBodies(contact, data, at + TouchingNotice.a);
    for (let i = 0; i < count; i++)
      this.#writePlace(contact, i, data, at + TouchingNotice.places + i * TouchPlace.size);
  }

  /** For a caller that has been restored from a snapshot. */
  allPlaces(): void {
    this.notices.add(NoticeType.restored, 0);
    for (const contact of this.table.all()) if (this.table.has(contact, TOUCHING)) this.places(contact);
  }

  flush(): void {
    const { changes, notices } = this;
    for (let from = 0; from < changes.length; from += TouchChangeNotice.size) {
      const at = notices.add(NoticeType.touchChange, TouchChangeNotice.size);
      for (let i = 0; i < TouchChangeNotice.size; i++) notices.packet.data[at + i] = changes.data[from + i];
    }
    recycle(changes);
  }

  #change(contact: number, ends: number): void {
    const at = reserve(this.changes, TouchChangeNotice.size);
    const { data } = this.changes;
    data[at + TouchChangeNotice.ends] = ends;
    data[at + TouchChangeNotice.time] = this.clock.now;
    this.#writeBodies(contact, data, at + TouchChangeNotice.a);
    this.#writePlace(contact, 0, data, at + TouchChangeNotice.place);
  }

  /** Two ids, and then two kinds. */
  #writeBodies(contact: number, data: Float64Array, at: number): void {
    const { ids, kinds } = this.bodies;
    const a = this.table.a(contact);
    const b = this.table.b(contact);
    data[at] = ids[a];
    data[at + 1] = ids[b];
    data[at + 2] = kinds[a];
    data[at + 3] = kinds[b];
  }

  #writePlace(contact: number, place: number, data: Float64Array, at: number): void {
    const places = this.table.places[place];
    const from = contact * Place.size;
    data[at + TouchPlace.normal] = places[from + Place.normal];
    data[at + TouchPlace.normal + 1] = places[from + Place.normal + 1];
    data[at + TouchPlace.normal + 2] = places[from + Place.normal + 2];
    data[at + TouchPlace.shapeA] = places[from + Place.shapeA];
    data[at + TouchPlace.shapeB] = places[from + Place.shapeB];
  }
}
