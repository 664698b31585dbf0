// The page round each example: a line of status, and the keys that they all have.
import type { KollisionPlugin } from 'kollision/phaser';
import type Phaser from 'phaser';
import './page.css';

let status = '';
let paused = false;

export function showStatus(text: string): void {
  status = text;
  const line = document.getElementById('status');
  const shown = paused ? `Paused · ${text}` : text;
  if (line && line.textContent !== shown) line.textContent = shown;
}

/** A paused scene hears no keys, so the page listens for these. */
export function joinPage(game: Phaser.Game): void {
  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey, altKey }) => {
    const scene = game.scene.getAt<Phaser.Scene & { kollision: KollisionPlugin }>(0);
    if (!scene || repeat || ctrlKey || metaKey || altKey) return;
    if (code === 'KeyB') scene.kollision.debug = !scene.kollision.debug;
    if (code === 'KeyL') scene.kollision.openInLab('lab.html');
    if (code !== 'KeyP' && code !== 'KeyR') return;
    paused = code === 'KeyP' && !paused;
    if (code === 'KeyR') scene.scene.restart();
    else game.scene[paused ? 'pause' : 'resume'](scene);
    showStatus(status);
  });
  // For the browser's console, and for tests.
  Object.assign(window, { game });
}
