export type { Pixel } from './camera.js';
export { Stage, type StageOptions } from './stage.js';
export { GameView, type Viewpoint } from './view/game-view.js';
export type { Insets } from './view/instruments/border.js';
export type { RadarPlace } from './view/instruments/radar.js';
