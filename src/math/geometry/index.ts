export { convexHull, type Hull } from './convex-hull.js';
export { convexPieces } from './convex-pieces.js';
export { findCrossing, type EdgeEnds } from './crossing.js';
export { cleanOutline, type Corner } from './outline.js';
export type { Point2 } from './predicates.js';
