export type * from './body.js';
export type * from './events.js';
export type * from './game.js';
export type * from './host.js';
export type * from './input.js';
export type * from './looks.js';
export type * from './names.js';
export type * from './presentation.js';
export type { BodyAtDistance, BodyFound, GameQueries, Path, Prediction } from './queries.js';
