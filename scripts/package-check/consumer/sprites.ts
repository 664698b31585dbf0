import { KollisionPlugin } from 'kollision/phaser';
import Phaser from 'phaser';

/** Binds a sprite in an ordinary Phaser game, and gives the time at which it strikes a wall. */
export function timeToWall(): Promise<number> {
  return new Promise((resolve) => {
    class Court extends Phaser.Scene {
      declare kollision: KollisionPlugin;

      create(): void {
        this.kollision.open({ timeout: 60_000 });
        this.kollision.walls(
          [
            { x: 68.5, y: 0 },
            { x: 68.5, y: 100 },
          ],
          { thickness: 8 },
        );
        const ball = this.add.circle(50, 50, 10);
        this.kollision
          .bind(ball, { shape: 'circle', velocity: { x: 1000, y: 0 } })
          .onHit((_wall, hit) => resolve(hit.time));
      }
    }
    new Phaser.Game({
      type: Phaser.CANVAS,
      audio: { noAudio: true },
      plugins: { scene: [{ key: 'kollision', plugin: KollisionPlugin, mapping: 'kollision' }] },
      scene: Court,
    });
  });
}
