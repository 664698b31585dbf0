// All that the pen uses of Phaser beyond its public API. Its own hook for foreign drawing, `Extern`, does nothing on
// Canvas, and on WebGL gives up the batches that the pen draws into. The spec of this file fails if Phaser changes these.
import Phaser from 'phaser';

export type CanvasRenderer = Phaser.Renderer.Canvas.CanvasRenderer;
export type SceneCamera = Phaser.Cameras.Scene2D.Camera;
export type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;

/** A game object that renders itself, in its turn on the display list. */
export abstract class CustomGameObject extends Phaser.GameObjects.GameObject {
  // What the display list and the renderers read of every game object.
  readonly _depth = 0;
  readonly blendMode = Phaser.BlendModes.NORMAL;

  /** Phaser calls this one unbound. */
  renderWebGL(_renderer: unknown, self: CustomGameObject, context: DrawingContext): void {
    self.drawOnWebGL(context);
  }

  renderCanvas(renderer: CanvasRenderer, _self: unknown, camera: SceneCamera): void {
    this.drawOnCanvas(renderer, camera);
  }

  protected abstract drawOnWebGL(context: DrawingContext): void;
  protected abstract drawOnCanvas(renderer: CanvasRenderer, camera: SceneCamera): void;
}

/** Renders, at once, a game object that is not on the display list. */
export function renderOnCanvas(
  object: Phaser.GameObjects.GameObject,
  renderer: CanvasRenderer,
  camera: SceneCamera,
): void {
  (object as CustomGameObject).renderCanvas(renderer, object, camera);
}
