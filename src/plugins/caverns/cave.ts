import { definePlugin, vec, vec3, type Game, type Vec3 } from 'kollision';
import { boxAt } from '../kit/index.js';
import { defineFixture, polygon } from './fixture.js';
import { PAD, PAD_SIZE } from './looks.js';
import { carve, clearanceIn, HEADROOM, type Chamber } from './outline.js';
import { cellCentre, GRID, inCell, planCave } from './plan.js';
import { chamberModel, rockPieces, solidRockModel, stoneOf } from './rock-face.js';

/** A slower touch is no crash. */
const SAFE_SPEED = 9;
const SOLID_ROCK = [boxAt([GRID.width, GRID.height, 2])];
/** From the middle of the way in to the pad beside it. */
const START_OFFSET = 21;

/** The point on a room's flat floor where something of this height stands. */
export function onFloor(centre: Vec3, height: number): Vec3 {
  return vec.add(centre, vec3(0, height / 2 - HEADROOM));
}

/** The walls and pads of one seeded cave at a time, and how things behave in it. */
export const cave = definePlugin('cave', { needs: ['combat', 'player'] }, (game) => {
  let chambers: readonly Chamber[] = [];
  game.tags('caveFixture', 'caveLanding');
  defineFixture(game, 'caveWall');
  defineFixture(game, 'cavePad', { tags: ['caveLanding'], shapes: [{ type: 'box', size: PAD_SIZE }], look: PAD });
  game.rule('solid', 'solid', {
    response: 'bounce',
    restitution: 0.2,
    friction: 0.8,
    minSpeed: SAFE_SPEED,
    override: true,
  });
  game.rule('solid', 'bounds', { response: 'bounce', restitution: 0.2, minSpeed: SAFE_SPEED, override: true });

  // These were made for space, so they fly here as they do there.
  for (const kind of ['projectile', 'pickup', 'hostile'] as const) {
    game.onSpawn(kind, (body) => body.kind !== 'caveShell' && body.set({ gravityScale: 0 }));
  }

  game.provide('terrain', {
    clearance: (point) => (chambers.length > 0 ? clearanceIn(chambers, point) : Infinity),
    isFixed: (body) => body.is('caveFixture'),
  });
  game.provide('cave', {
    get rooms() {
      return chambers;
    },
    dig(number) {
      for (const tag of ['solid', 'projectile', 'pickup'] as const) {
        for (const body of game.bodies(tag)) if (!body.is('player')) body.destroy();
      }
      const random = game.random.stream(`cave ${number}`);
      chambers = planCave(number, random).map((room) => carve(room, random));
      buildWalls(game, chambers, number);
      const { x } = chambers[0].entrance.centre;
      const start = vec3(x - Math.sign(x) * START_OFFSET, PAD_SIZE.y);
      game.spawn('cavePad', { position: vec3(start.x, PAD_SIZE.y / 2) });
      for (const { centre, feature } of chambers)
        if (feature === 'pad') game.spawn('cavePad', { position: onFloor(centre, PAD_SIZE.y) });
      game.emit('caveDug', { cave: number, rooms: chambers, start });
    },
  });
});

function buildWalls(game: Game, chambers: readonly Chamber[], number: number): void {
  const [stone, random] = [stoneOf(number), game.random.stream(`looks ${number}`)];
  for (let row = 0; row < GRID.rows; row++) {
    for (let column = 0; column < GRID.columns; column++) {
      const position = cellCentre(column, row);
      const chamber = chambers.find(({ centre }) => inCell(centre, position));
      const model = chamber
        ? chamberModel(chamber, stone, row === 0, random)
        : solidRockModel(stone, row === 0, random);
      game.spawn('caveWall', {
        position,
        shapes: chamber ? rockPieces(chamber).map(polygon) : SOLID_ROCK,
        look: { model },
      });
    }
  }
}
