import type Phaser from 'phaser';
import { checkShapes } from '../../../protocol/checks.js';
import type { Shape } from '../../../protocol/shapes.js';
import type { Pixel } from '../../pixels.js';
import { messageOf } from '../../runtime/checks.js';
import { areaOf, cornersOf, isUprightRectangle, moved, shapeOf, turned, type Figure } from '../shapes/figure.js';

export type TiledObject = Phaser.Types.Tilemaps.TiledObject;
export type Tile = Phaser.Tilemaps.Tile;

const ELLIPSE_CORNERS = 24;
const POLYLINE_RADIUS = 0.5;

function ellipse(width: number, height: number): Figure {
  const centre = { x: width / 2, y: height / 2 };
  if (width === height) return { type: 'round', points: [centre, centre], radius: width / 2 };
  const points = Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const { x, y } = turned({ x: 1, y: 0 }, (2 * Math.PI * corner) / ELLIPSE_CORNERS);
    return { x: centre.x * (1 + x), y: centre.y * (1 + y) };
  });
  return { type: 'outline', points };
}

function unturnedFigures(object: TiledObject): Figure[] {
  const { polygon, polyline, width = 0, height = 0 } = object;
  if (polygon) return polygon.length < 3 ? [] : [{ type: 'outline', points: polygon }];
  if (polyline) {
    return polyline.slice(1).map((to, at) => ({ type: 'round', points: [polyline[at], to], radius: POLYLINE_RADIUS }));
  }
  // A click in the editor leaves a rectangle with no size.
  if (object.point || object.text || !(width > 0 && height > 0)) return [];
  if (object.ellipse) return [ellipse(width, height)];
  // A tile that is placed as an object stands on its position.
  return [{ type: 'outline', points: cornersOf({ x: 0, y: object.gid ? -height : 0, width, height }) }];
}

/** What an object covers, from its own position. Points and texts cover nothing. */
export function figuresOf(object: TiledObject): Figure[] {
  const radians = ((object.rotation ?? 0) * Math.PI) / 180;
  return unturnedFigures(object).map((figure) => moved(figure, (point) => turned(point, radians)));
}

/** Refuses a bad figure by the name that the map's author knows it by. */
export function checkedShapes(name: string, figures: readonly Figure[]): Shape[] {
  const shapes = figures.map(shapeOf);
  try {
    if (shapes.length > 0) checkShapes(shapes);
  } catch (error) {
    throw new RangeError(`${name} cannot collide: ${messageOf(error)}`, { cause: error });
  }
  return shapes;
}

/** Tiled's custom properties come as a list on an object, and Phaser turns those of a tile into a record. */
export function isOneWay(properties: unknown): boolean {
  if (!Array.isArray(properties)) return (properties as { oneWay?: unknown } | null | undefined)?.oneWay === true;
  return (properties as { name: string; value: unknown }[]).some(
    ({ name, value }) => name === 'oneWay' && value === true,
  );
}

/** A tile's collision shapes as it is drawn, from its cell's corner. `undefined` if it fills the cell. */
export function shapesOfTile(tile: Tile, scale: Pixel): Shape[] | undefined {
  const { tileset } = tile;
  const { objects = [] } = (tile.getCollisionGroup() ?? {}) as { objects?: TiledObject[] };
  if (!tileset) return undefined;
  const centre = { x: tileset.tileWidth / 2, y: tileset.tileHeight / 2 };
  const asDrawn = (x: number, y: number): Pixel => {
    const flipped = { x: tile.flipX ? centre.x - x : x - centre.x, y: tile.flipY ? centre.y - y : y - centre.y };
    const spoke = turned(flipped, tile.rotation);
    return { x: centre.x + spoke.x - tileset.tileOffset.x, y: centre.y + spoke.y - tileset.tileOffset.y };
  };
  const figures = objects.flatMap((object) =>
    figuresOf(object).map((figure) => moved(figure, ({ x, y }) => asDrawn(x + (object.x ?? 0), y + (object.y ?? 0)))),
  );
  const fillsCell = ({ points }: Figure): boolean => {
    const { x, y, width, height } = areaOf(points);
    return isUprightRectangle(points) && x === 0 && y === 0 && width === tile.baseWidth && height === tile.baseHeight;
  };
  if (figures.length === 0 || figures.every(fillsCell)) return undefined;
  const scaled = (figure: Figure): Figure =>
    moved(figure, ({ x, y }) => ({ x: x * scale.x, y: y * scale.y }), Math.min(Math.abs(scale.x), Math.abs(scale.y)));
  return checkedShapes(`Tile ${tile.index - tileset.firstgid} of the tileset "${tileset.name}"`, figures.map(scaled));
}
