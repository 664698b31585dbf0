// Phaser announces no change of a tile, so the methods that make changes are wrapped, on the one layer and its map.
import type Phaser from 'phaser';
import type { Rectangle } from '../../pixels.js';
import type { Undo } from '../../runtime/api/index.js';

/** It is given columns and rows, which may reach past the layer. */
type Listener = (cells: Rectangle) => void;
type Method = (...args: unknown[]) => unknown;
type CellsChanged = (args: readonly unknown[], result: unknown) => Rectangle | undefined;

export const EVERY_CELL: Rectangle = { x: 0, y: 0, width: Infinity, height: Infinity };

const numberOr = (value: unknown, otherwise: number): number => (typeof value === 'number' ? value : otherwise);

const everywhere: CellsChanged = () => EVERY_CELL;

const atTileReturned: CellsChanged = (_, result) => {
  const tile = result as Phaser.Tilemaps.Tile | null | undefined;
  return tile ? { x: tile.x, y: tile.y, width: 1, height: 1 } : undefined;
};

const atCellGiven: CellsChanged = ([x, y]) => ({ x: numberOr(x, 0), y: numberOr(y, 0), width: 1, height: 1 });

/** For a method that takes x, y, width and height from this argument on. */
function inAreaFrom(first: number): CellsChanged {
  return (args) => {
    const [x, y, width, height] = [0, 0, Infinity, Infinity].map((whole, at) => numberOr(args[first + at], whole));
    return { x, y, width, height };
  };
}

const CHANGES = {
  putTileAt: atTileReturned,
  putTileAtWorldXY: atTileReturned,
  removeTileAt: atTileReturned,
  removeTileAtWorldXY: atTileReturned,
  // A tile's own setCollision and resetCollision call this.
  calculateFacesAt: atCellGiven,
  calculateFacesWithin: inAreaFrom(0),
  randomize: inAreaFrom(0),
  shuffle: inAreaFrom(0),
  fill: inAreaFrom(1),
  weightedRandomize: inAreaFrom(1),
  replaceByIndex: inAreaFrom(2),
  swapByIndex: inAreaFrom(2),
  copy: everywhere,
  putTilesAt: everywhere,
  createFromTiles: everywhere,
  setCollision: everywhere,
  setCollisionBetween: everywhere,
  setCollisionByProperty: everywhere,
  setCollisionByExclusion: everywhere,
  setCollisionFromCollisionGroup: everywhere,
} satisfies Partial<Record<keyof Phaser.Tilemaps.TilemapLayer & keyof Phaser.Tilemaps.Tilemap, CellsChanged>>;

const audiences = new WeakMap<object, Set<Listener>>();

function wrapMethods(target: object): Set<Listener> {
  const listeners = new Set<Listener>();
  const methods = target as Record<string, Method>;
  for (const [name, cellsChanged] of Object.entries(CHANGES)) {
    const method = methods[name];
    methods[name] = (...args) => {
      const result = method.apply(target, args);
      const cells = cellsChanged(args, result);
      if (cells) for (const listener of listeners) listener(cells);
      return result;
    };
  }
  audiences.set(target, listeners);
  return listeners;
}

/** Tells of the cells that a call on one of these layers or maps may have changed. */
export function watchTiles(targets: readonly object[], listener: Listener): Undo {
  const groups = targets.map((target) => (audiences.get(target) ?? wrapMethods(target)).add(listener));
  return () => groups.forEach((listeners) => listeners.delete(listener));
}
