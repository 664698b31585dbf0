export type { Pixel, Rectangle } from './main/pixels.js';
export type { Bindable, Binding, PathOptions } from './main/scene-plugin/binding.js';
export { KollisionPlugin } from './main/scene-plugin/kollision-plugin.js';
export type { BindOptions, SceneWorldOptions, WallOptions } from './main/scene-plugin/kollision-plugin.js';
export type { Outline } from './main/scene-plugin/plane.js';
export { Stage, type StageOptions } from './main/renderer/stage.js';
export { GameView, type Viewpoint } from './main/renderer/view/game-view.js';
export type { Insets } from './main/renderer/view/field.js';
export type { RadarPlace } from './main/renderer/view/instruments/radar.js';
