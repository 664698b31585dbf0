import { definePlugin, quat, vec, type Body, type Game, type Look, type Sound, type Vec3 } from 'kollision';
import { boxAt, COLORS, findRoom, pickWeighted, reachOf, rowOf, spaceScale, steer } from '../kit/index.js';
import { addBuiltInItems } from './built-in.js';

/** A row of the table `items`. */
export interface Item {
  /** Shown where it is collected. */
  readonly label: string;
  /** A sentence that tells a newcomer what it does. */
  readonly description?: string;
  readonly look: Look;
  readonly sound?: Sound;
  /** How often it drops, against the other rows. A coin has 8. */
  readonly weight: number;
  /** It is not drawn to the ship, and never drops near it. */
  readonly harmful?: boolean;
  collect(collector: Body<'player'>): void;
}

export interface ItemOrder {
  readonly type: string;
  readonly position: Vec3;
  readonly velocity?: Vec3;
}

declare module 'kollision' {
  interface Kinds {
    item: { type: string; harmful: boolean; expires: number };
  }
  interface Tables {
    items: Item;
  }
  interface Services {
    items: { spawn(order: ItemOrder): Body<'item'> };
  }
  interface GameEvents {
    /** Asks for an item in a clear place near this one. Without a type, one is drawn by weight. */
    drop: Partial<ItemOrder> & { readonly position: Vec3 };
    collected: { readonly collector: Body<'player'>; readonly type: string };
  }
}

const EDGE = 2.4;
const LIFETIME = 18;
const BLINK_SECONDS = 3;
const MAGNET = { range: 13, speed: 55, acceleration: 220 };
/** The gap that a harmful item keeps from the ship when it drops. */
const HARMFUL_BERTH = 12;

/** Things to pick up, and a few to leave alone. */
export const items = definePlugin('items', { needs: ['combat', 'player'] }, (game) => {
  const table = game.table('items');
  const { ship } = game.use('player');
  const scale = spaceScale(game);
  const shapes = [boxAt([EDGE * scale, EDGE * scale, EDGE * scale])];
  game.kind('item', { tags: ['pickup'], shapes, drag: 0.8, lifetime: LIFETIME });
  game.rule('pickup', 'bounds', { response: 'bounce' });
  game.rule('item', 'player', { response: 'pass', remove: ['item'] });
  addBuiltInItems(game);

  function spawn({ type, position, velocity }: ItemOrder): Body<'item'> {
    const { look, harmful = false } = rowOf(game, 'items', type);
    const data = { type, harmful, expires: game.time + LIFETIME };
    // Its nose points up the screen, and it spins about that axis.
    const orientation = quat.between(vec.unitX, game.world.planar ? vec.unitY : vec.unitZ);
    return game.spawn('item', {
      position,
      velocity,
      orientation,
      data,
      look: { ...look, scale: (look.scale ?? 1) * scale },
    });
  }
  game.provide('items', { spawn });

  game.onEvent('drop', ({ position: point, velocity = vec.zero, type: wanted }) => {
    const type = wanted ?? pickWeighted(game.random, table.entries(), (row) => row.weight);
    if (type === undefined) return;
    const berth = rowOf(game, 'items', type).harmful ? HARMFUL_BERTH * scale : 0;
    const position = findRoom(game, { radius: reachOf(shapes), berth, near: { point, within: 14 * scale } });
    const scatter = vec.scale(game.random.direction(game.world.planar), 5 * scale);
    if (position) spawn({ type, position, velocity: vec.addScaled(scatter, velocity, 0.2) });
  });

  game.onSpawn('item', (item) => {
    const ring = { type: 'circle', at: item, radius: 1.4 * EDGE * scale, color: COLORS.red, label: 'Avoid' } as const;
    if (item.data.harmful) game.marker(`trap ${item.id}`, ring);
  });
  game.onRemoval('item', ({ body }) => game.marker(`trap ${body.id}`, undefined));

  game.on('player', 'item', ({ self, other: { data, position, look } }) => {
    const row = table.get(data.type);
    if (!row || !self.alive) return;
    game.effect({ type: 'text', position, text: row.label, color: look.color });
    game.effect({ type: 'sparks', position, color: look.color, count: 10 });
    if (row.sound) game.sound(row.sound);
    row.collect(self);
    game.emit('collected', { collector: self, type: data.type });
  });

  // Between waves the spoils come from anywhere, and the traps go.
  let sweeping = false;
  game.onEvent('waveStarted', () => (sweeping = false));
  game.onEvent('waveCleared', () => (sweeping = true));
  game.onUpdate(() => {
    for (const item of game.bodies('item')) {
      const { type, harmful, expires } = item.data;
      if (!table.get(type) || (harmful && sweeping)) item.destroy();
      else if (!harmful && ship.alive) attract(game, item, ship, sweeping);
      if (!item.look.blink && expires - game.time < BLINK_SECONDS) item.restyle({ blink: true });
    }
  });
});

function attract(game: Game, item: Body, ship: Body, fromAnywhere: boolean): void {
  const scale = spaceScale(game);
  const offset = vec.sub(ship.position, item.position);
  const distance = vec.length(offset);
  if (!fromAnywhere && distance > MAGNET.range * scale * scale) return;
  const wanted = vec.scale(vec.normalize(offset), MAGNET.speed * scale + distance);
  steer(item, vec.add(wanted, ship.velocity), MAGNET.acceleration * scale * game.dt);
}
