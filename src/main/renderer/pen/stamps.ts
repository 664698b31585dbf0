import Phaser from 'phaser';
import { cssColor, PALETTE } from '../palette.js';
import type { Stage } from '../stage.js';
import type { TextStyle } from './pen.js';

const FONT = 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
const ORIGINS = { left: 0, center: 0.5, right: 1 };
/** Texts that are kept rendered. Beyond this the one unused for longest makes way. */
const KEPT_TEXTS = 48;

/** Game objects off the display list, which a pen poses and renders in between its own shapes. */
export class Stamps {
  private readonly stage: Stage;
  private readonly picture: Phaser.GameObjects.Image;
  /** In the order of their last use. */
  private readonly texts = new Map<string, { object: Phaser.GameObjects.Text; frame: number }>();

  constructor(stage: Stage) {
    this.stage = stage;
    this.picture = new Phaser.GameObjects.Image(stage.scene, 0, 0, '__DEFAULT');
  }

  image(key: string, x: number, y: number, width: number, angle: number, alpha: number): Phaser.GameObjects.Image {
    const { picture } = this;
    if (picture.texture.key !== key) picture.setTexture(key);
    return picture
      .setPosition(x, y)
      .setScale(width / picture.width)
      .setRotation(angle)
      .setAlpha(alpha);
  }

  text(text: string, x: number, y: number, style: TextStyle): Phaser.GameObjects.Text {
    const { density, scene } = this.stage;
    const { frame } = scene.game.loop;
    const key = `${style.color} ${style.size} ${density} ${text}`;
    const object = this.texts.get(key)?.object ?? this.write(text, style, frame);
    this.texts.delete(key);
    this.texts.set(key, { object, frame });
    // On whole canvas pixels, or it blurs.
    const left = Math.round((x - object.width * ORIGINS[style.align ?? 'center']) * density) / density;
    const top = Math.round((y - object.height / 2) * density) / density;
    return object.setPosition(left, top).setAlpha(style.alpha ?? 1);
  }

  destroy(): void {
    this.picture.destroy();
    for (const { object } of this.texts.values()) object.destroy();
    this.texts.clear();
  }

  private write(text: string, { color, size }: TextStyle, frame: number): Phaser.GameObjects.Text {
    const { density, scene } = this.stage;
    const look = {
      fontFamily: FONT,
      fontStyle: 'bold',
      fontSize: size,
      color: cssColor(color),
      stroke: cssColor(PALETTE.space, 0.8),
      strokeThickness: 3,
      resolution: density,
      // Given, because measuring a font reads pixels back, which takes milliseconds.
      metrics: {
        ascent: Math.ceil(size),
        descent: Math.ceil(size * 0.3),
        fontSize: Math.ceil(size) + Math.ceil(size * 0.3),
      },
    };
    const oldest = this.texts.entries().next().value;
    // One that was used in this frame may still be waiting in a batch.
    if (oldest && this.texts.size >= KEPT_TEXTS && oldest[1].frame !== frame) {
      this.texts.delete(oldest[0]);
      oldest[1].object.destroy();
    }
    return new Phaser.GameObjects.Text(scene, 0, 0, text, look);
  }
}
