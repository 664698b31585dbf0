import type { Runtime, Vec3 } from 'kollision';
import { GameView, type Stage } from 'kollision/phaser';
import type { Device } from './input/controls.js';
import { setAttribute } from './screens/dom.js';
import type { Settings } from './storage/settings.js';

/** Below this width the weapons fill the bottom edge. hud.css has the same figure. */
const NARROW = 760;

export interface Framing {
  readonly instruments: boolean;
  readonly device: Device;
  readonly motion: Settings['motion'];
}

/** The canvas: what it shows, and how it keeps out of the way of the page's own HUD. */
export class Picture {
  private readonly view: GameView;
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(private readonly stage: Stage) {
    this.view = new GameView(stage);
  }

  get overlay(): boolean {
    return this.view.overlay;
  }

  /** The direction of the screen's right edge, in the world. */
  get right(): Vec3 {
    return this.view.camera.right;
  }

  toggleOverlay(): void {
    this.view.overlay = !this.view.overlay;
  }

  show(runtime: Runtime): void {
    this.view.show(runtime);
  }

  aimAt(x: number, y: number): Vec3 | undefined {
    return this.view.aimAt(x, y);
  }

  update({ instruments, device, motion }: Framing): void {
    const { view, stage } = this;
    view.instruments = instruments;
    view.reducedMotion = motion === 'system' ? this.calm.matches : motion === 'reduced';
    setAttribute(document.body, 'data-reduced-motion', view.reducedMotion);
    // Thumbs or the weapons take the bottom corners.
    const crowded = device === 'touch' || stage.width < NARROW;
    view.radar = crowded ? { corner: 'top-left', x: 12, y: 92 } : { corner: 'bottom-right', x: 16, y: 16 };
    view.insets = { top: 64, right: 0, bottom: 64, left: 0 };
  }
}
