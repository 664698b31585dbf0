import { vec3, type Blip, type Color, type Look, type Model, type Sound } from 'kollision';
import { COLORS, convex, mirrored, modelOf, paired, type Corner } from '../kit/index.js';

const { amber, gold, red, rust, soot } = COLORS;

function look(model: Model, color: Color, nozzles: readonly Corner[], blip: Blip): Look {
  const from = mirrored(nozzles).map((nozzle) => vec3(...nozzle));
  return { model, color, trail: { color, from, width: 0.7 * (blip.size ?? 1), seconds: 0.3 }, blip };
}

const BOSS_BLIP: Blip = { shape: 'square', size: 1.7, threat: true };

/** A wedge between two horns. */
// prettier-ignore
export const RAMMER = look(
  modelOf(
    convex(mirrored([[1.9, 0, 0], [0, 1.1, 0], [-1.9, 0.7, 0], [-0.6, 0, 1], [-0.6, 0, -1]]), amber),
    paired([[2.6, 1.5, 0], [-0.1, 1.1, 0.55], [-0.1, 1.1, -0.55], [-1.3, 1, 0], [-0.3, 2.2, 0]], rust),
    convex(mirrored([[1.1, 0, 0.34], [0.1, 0.35, 0.52], [0, 0, 1]]), gold, true),
  ),
  amber, [[-1.9, 0, 0]], { shape: 'triangle', threat: true },
);

/** A needle with wings swept forward. */
// prettier-ignore
export const FIGHTER = look(
  modelOf(
    convex(mirrored([[2.7, 0, 0], [-0.6, 0.8, 0], [-2.2, 0.5, 0], [-1, 0, 0.8], [-1, 0, -0.8]]), red),
    paired([[-0.5, 0.8, 0], [-2.1, 0.6, 0.3], [-2.1, 0.6, -0.3], [-0.9, 2.6, 0], [0.1, 2.6, 0]], rust),
    paired([[1.9, 2.75, 0], [-1, 2.6, 1], [-1, 2.6, -1], [-0.8, 3.1, 0]], red),
    convex(mirrored([[1.2, 0, 0.34], [0, 0.3, 0.38], [-0.2, 0, 0.9]]), gold, true),
  ),
  red, [[-2.2, 0, 0]], { shape: 'square', threat: true },
);

/** A plough with two rocket pods. */
// prettier-ignore
export const JUGGERNAUT = look(
  modelOf(
    convex(mirrored([[3, 2.6, 0], [3, 1.3, 1.8], [3, 1.3, -1.8], [-6.5, 2.6, 0], [-5.5, 1.3, 1.8], [-5.5, 1.3, -1.8]]), rust),
    convex(mirrored([[7.5, 0, 0], [3, 5, 0], [3, 0, 2.4], [3, 0, -2.4]]), amber),
    paired([[1.8, 4.4, 0], [-1, 2.7, 0], [-5, 2.7, 0], [-6.8, 5.8, 0], [-4, 4.4, 1.5], [-4, 4.4, -1.5], [-1, 6, 0]], soot),
    convex(mirrored([[2, 0, 1.8], [-1, 1, 1.8], [-4, 0, 1.8], [-1, 0, 2.9]]), gold, true),
  ),
  amber, [[-6.5, 1.4, 0], [-6.3, 4.6, 0]], BOSS_BLIP,
);

/** A glowing core in a crescent. */
// prettier-ignore
export const HIVE = look(
  modelOf(
    convex(mirrored([[4, 0, 0], [2, 3.4, 0], [-2.6, 3.4, 0], [-5, 0, 0], [1.6, 0, 2], [-1.4, 1.5, 2], [0, 0, -2.6]]), soot),
    paired([[1.8, 3.5, 0], [-2.6, 3.5, 0], [-4.6, 5.6, 0], [-0.5, 7.6, 0], [-0.5, 5.2, 1.8], [-0.5, 5.2, -1.8]], rust),
    paired([[7.2, 4.6, 0], [1.9, 3.7, 0], [-0.3, 7.6, 0], [0.6, 5.4, 1.2], [0.6, 5.4, -1.2]], red),
    convex(mirrored([[1.6, 0, 2], [-1.4, 1.5, 2], [-0.4, 0, 3.4]]), red, true),
  ),
  red, [[-4.6, 0, 0], [-4.4, 5.6, 0]], BOSS_BLIP,
);

export const ARRIVAL: Sound = [{ wave: 'sine', frequency: 120, endFrequency: 700, seconds: 0.35, volume: 0.3 }];

export const REVVING: Sound = [{ wave: 'sawtooth', frequency: 70, endFrequency: 330, seconds: 0.6, volume: 0.25 }];
