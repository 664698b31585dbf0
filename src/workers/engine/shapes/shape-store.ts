import { shapeListSize, ShapeRecord } from '../../../protocol/shape-records.js';
import { Compound } from './compound.js';
import { Geometry } from './geometry.js';

const NO_GEOMETRIES: readonly Geometry[] = [];

/** Makes compounds of the lists in commands, so that bodies of one kind, or of one geometry, share theirs. */
export class ShapeStore {
  private readonly geometries = new Map<number, Geometry>();
  private readonly lastOfKind = new Map<number, Compound>();
  private readonly lastWithGeometry = new WeakMap<Geometry, Compound>();

  define(handle: number, record: Float64Array): void {
    this.geometries.set(handle, new Geometry(record));
  }

  forget(handle: number): void {
    this.geometries.delete(handle);
  }

  forgetAll(): void {
    this.geometries.clear();
    this.lastOfKind.clear();
  }

  compound(kind: number, data: Float64Array, start: number): Compound {
    const first = this.geometries.get(data[start + 1 + ShapeRecord.geometry]);
    const last = first ? this.lastWithGeometry.get(first) : this.lastOfKind.get(kind);
    if (last && this.#matches(last, data, start)) return last;
    const list = data.slice(start, start + shapeListSize(data[start]));
    const geometries = Array.from({ length: list[0] }, (_, shape) => this.#geometryAt(list, 0, shape));
    const compound = new Compound(list, geometries.some(Boolean) ? geometries : NO_GEOMETRIES);
    if (first) this.lastWithGeometry.set(first, compound);
    else this.lastOfKind.set(kind, compound);
    return compound;
  }

  #geometryAt(data: Float64Array, start: number, shape: number): Geometry | undefined {
    return this.geometries.get(data[start + 1 + shape * ShapeRecord.size + ShapeRecord.geometry]);
  }

  /** A handle is never used for a second geometry, so equal numbers are equal shapes. */
  #matches({ list }: Compound, data: Float64Array, start: number): boolean {
    for (let i = 0; i < list.length; i++) if (list[i] !== data[start + i]) return false;
    return true;
  }
}
