import Phaser from 'phaser';
import type { Rectangle } from '../camera.js';
import type { Stage } from '../stage.js';
import { CanvasPen } from './canvas-pen.js';
import type { Pen } from './pen.js';
import { CustomGameObject, type CanvasRenderer, type DrawingContext, type SceneCamera } from './phaser-internals.js';
import { Stamps } from './stamps.js';
import { WebGLPen } from './webgl-pen.js';

export interface Drawing {
  /** Nothing is drawn outside it. */
  area(): Rectangle;
  paint(pen: Pen): void;
}

/** A game object that lends a pen to a drawing whenever Phaser renders it. */
export class Layer extends CustomGameObject {
  private readonly stage: Stage;
  private readonly drawing: Drawing;
  private readonly stamps: Stamps;

  constructor(stage: Stage, drawing: Drawing) {
    super(stage.scene, 'KollisionLayer');
    this.stage = stage;
    this.drawing = drawing;
    this.stamps = new Stamps(stage);
    this.once(Phaser.GameObjects.Events.DESTROY, () => this.stamps.destroy());
    stage.scene.add.existing(this);
  }

  protected drawOnWebGL(outer: DrawingContext): void {
    const context = outer.getClone();
    context.setScissorEnable(true);
    context.setScissorBox(...this.areaInCanvasPixels());
    context.use();
    this.drawing.paint(new WebGLPen(context, this.stamps, this.stage.density));
    context.release();
  }

  protected drawOnCanvas(renderer: CanvasRenderer, camera: SceneCamera): void {
    const context = renderer.currentContext;
    context.save();
    context.resetTransform();
    context.beginPath();
    context.rect(...this.areaInCanvasPixels());
    context.clip();
    this.drawing.paint(new CanvasPen(renderer, camera, this.stamps, this.stage.density));
    context.restore();
  }

  private areaInCanvasPixels(): [x: number, y: number, width: number, height: number] {
    const { x, y, width, height } = this.drawing.area();
    const whole = (length: number): number => Math.round(length * this.stage.density);
    return [whole(x), whole(y), whole(x + width) - whole(x), whole(y + height) - whole(y)];
  }
}
