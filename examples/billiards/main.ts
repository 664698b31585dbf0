import { KollisionPlugin } from 'kollision/phaser';
import Phaser from 'phaser';
import { BilliardsScene } from './billiards-scene.js';
import { HEIGHT, WIDTH } from './table.js';

const game = new Phaser.Game({
  parent: 'table',
  transparent: true,
  banner: false,
  audio: { noAudio: true },
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH, width: WIDTH, height: HEIGHT },
  plugins: { scene: [{ key: 'kollision', plugin: KollisionPlugin, mapping: 'kollision' }] },
  scene: new BilliardsScene('billiards'),
});

// A paused scene hears no keys, so the page listens for this one.
addEventListener('keydown', ({ code, repeat }) => {
  if (code !== 'KeyP' || repeat) return;
  if (game.scene.isPaused('billiards')) game.scene.resume('billiards');
  else game.scene.pause('billiards');
});

// For the browser's console, and for tests.
Object.assign(window, { game });
