import type Phaser from 'phaser';
import { vec3 } from '../../../math/index.js';
import type { Body } from '../../runtime/api/index.js';
import type { Colliders } from '../pairs/colliders.js';
import { Scenery, type SceneryOptions } from '../scenery.js';
import { checkedShapes, figuresOf, isOneWay, type TiledObject } from './tiled-shapes.js';

/** A body for each object of a Tiled object layer that covers something. */
export class ObjectBodies extends Scenery {
  readonly #objects = new WeakMap<Body, TiledObject>();

  constructor(colliders: Colliders, layer: Phaser.Tilemaps.ObjectLayer, options: SceneryOptions) {
    super(colliders, layer, options);
    this.build(() => {
      for (const object of layer.objects) {
        const shapes = checkedShapes(`Object ${object.id} of the layer "${layer.name}"`, figuresOf(object));
        if (shapes.length === 0) continue;
        const oneWay = isOneWay(object.properties) ? vec3(0, -1) : undefined;
        this.#objects.set(this.add({ position: vec3(object.x ?? 0, object.y ?? 0), shapes, oneWay }), object);
      }
    });
  }

  override partAt(body: Body): TiledObject | undefined {
    return this.#objects.get(body);
  }
}
