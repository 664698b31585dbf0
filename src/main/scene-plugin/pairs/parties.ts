import type Phaser from 'phaser';
import type { Body, ContactEvent, Selector } from '../../runtime/api/index.js';
import type { Bindable, Binding } from '../sprites/binding.js';
import type { TileLayer } from '../tiles/tile-bodies.js';

/** One side of a pair: a bound sprite or its binding, a group, a bound layer, what `walls` gave, a kind or `'bounds'`. */
export type PairParty =
  Bindable | Binding | Phaser.GameObjects.Group | TileLayer | Phaser.Tilemaps.ObjectLayer | readonly Body[] | Selector;

/** What a handler is given for a party. Phaser's groups do not say what they hold, so sprites are supposed. */
export type PartOf<P extends PairParty> = P extends TileLayer
  ? Phaser.Tilemaps.Tile
  : P extends Phaser.Tilemaps.ObjectLayer
    ? Phaser.Types.Tilemaps.TiledObject
    : P extends Phaser.GameObjects.Group
      ? Phaser.GameObjects.Sprite
      : P extends Binding<infer S>
        ? S
        : P extends Bindable
          ? P
          : P extends readonly Body[] | 'bounds'
            ? Body
            : unknown;

/** The event's `self` is the body of `a`. */
export type PairListener<A extends PairParty, B extends PairParty> = (
  a: PartOf<A>,
  b: PartOf<B>,
  event: ContactEvent,
) => void;
