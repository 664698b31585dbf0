export type { Pixel, Rectangle } from './camera.js';
export type { Bindable, Binding, PathOptions } from './scene-plugin/binding.js';
export { KollisionPlugin } from './scene-plugin/kollision-plugin.js';
export type { BindOptions, SceneWorldOptions, WallOptions } from './scene-plugin/kollision-plugin.js';
export type { Outline } from './scene-plugin/plane.js';
export { Stage, type StageOptions } from './stage.js';
export { GameView, type Viewpoint } from './view/game-view.js';
export type { Insets } from './view/instruments/border.js';
export type { RadarPlace } from './view/instruments/radar.js';
