// The table's outlines, in pixels. Each is a list of x and y.

const arc = (x: number, y: number, radius: number, from: number, to: number, pieces: number): number[] =>
  Array.from({ length: pieces + 1 }, (_, piece) => from + ((to - from) * piece) / pieces).flatMap((angle) => [
    x + radius * Math.cos(angle),
    y + radius * Math.sin(angle),
  ]);

/** The playfield's middle is at x = 240. The plunger's lane lies to the right of it. */
const mirrored = (outline: number[]): number[] => outline.map((value, at) => (at % 2 === 0 ? 480 - value : value));

const LEFT_SIDE = [20, 380, 58, 450, 20, 480, 20, 640, 152, 733, 138, 752, 138, 860];
const SLINGSHOT = [72, 545, 138, 672, 72, 626];

// prettier-ignore
export const WALLS = [
  [0, 860, 0, 0, 520, 0, 520, 860, 500, 860, ...arc(260, 260, 240, 0, -Math.PI, 32), ...LEFT_SIDE],
  [468, 860, 468, 300, 460, 300, ...mirrored(LEFT_SIDE)],
];
export const SLINGSHOTS = [SLINGSHOT, mirrored(SLINGSHOT)];
/** It lets a ball out of the lane, and not back in. */
export const GATE = [464, 300, 500, 272];
/** About its pivot, pointing to the right. */
export const FLIPPER = [
  ...arc(0, 0, 12, Math.PI / 2, (3 * Math.PI) / 2, 8),
  ...arc(72, 0, 6, -Math.PI / 2, Math.PI / 2, 6),
];
export const PIVOTS = [
  { x: 150, y: 748, down: 0.5, up: -0.45 },
  { x: 330, y: 748, down: Math.PI - 0.5, up: Math.PI + 0.45 },
];
export const BUMPERS = [
  { x: 175, y: 235 },
  { x: 305, y: 235 },
  { x: 240, y: 335 },
];
export const LAMPS = [
  { x: 110, y: 400 },
  { x: 240, y: 140 },
  { x: 370, y: 400 },
];
export const PLUNGER = { x: 484, y: 810 };
export const BALL_RADIUS = 11;
