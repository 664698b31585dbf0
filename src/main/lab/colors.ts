import type { Mode } from 'kollision';
import { DEFAULT_KIND, type Scene, type SceneBody } from '../../scene/index.js';
import { PALETTE } from '../renderer/palette.js';

export const MODE_COLORS: Readonly<Record<Mode, number>> = {
  discrete: PALETTE.danger,
  correction: PALETTE.warning,
  prognosis: PALETTE.good,
};

/** The first few are clear of the modes' colours, which the experiments use for their verdicts. */
export const KIND_COLORS = [PALETTE.accent, 0xb79cff, 0xe8eef7, 0xff9d5c, 0xff8ad8, 0xc8e66b, 0x6f9bff, 0xd9b38c];
const WALL_COLOR = 0x51648a;

/** A colour for each kind, in the order in which the scene brings them. Immovable bodies at rest are walls. */
export function colorsOf(scene: Scene): (body: SceneBody) => number {
  const isWall = ({ immovable, velocity, angularVelocity }: SceneBody): boolean =>
    Boolean(immovable) && !velocity && !angularVelocity;
  const places = new Map<string, number>();
  for (const body of scene.bodies) {
    const { kind = DEFAULT_KIND } = body;
    if (!isWall(body) && !places.has(kind)) places.set(kind, places.size % KIND_COLORS.length);
  }
  return (body) => (isWall(body) ? WALL_COLOR : KIND_COLORS[places.get(body.kind ?? DEFAULT_KIND) ?? 0]);
}
