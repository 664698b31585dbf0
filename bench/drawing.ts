// Script time to draw a busy frame of the game, in Chromium: npm run bench -- drawing
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSite } from '../spec/e2e/support/index.js';
import { CROWD } from './drawing-page/crowd.js';
import type { DrawingPage } from './drawing-page/main.js';
import { bundle } from './measure/bundle.js';
import { summarise, type Timing } from './measure/statistics.js';

const VIEWPORT = { width: 1280, height: 720 };
const WARM_UP_FRAMES = 160;
const FRAMES = 200;
const MODES = { arena: 'Arena', deep: 'Deep Space' } as const;
const RENDERERS = { webgl: 'WebGL', canvas: 'Canvas' } as const;
const PAGE =
  '<!doctype html><title>Drawing</title><body style="height: 100vh; margin: 0"><script src="main.js"></script>';

export const DRAWING_METHOD =
  `The autopilot fights ${CROWD.bots} bots among ${CROWD.items} items and ${CROWD.rocks.arena} rocks ` +
  `(${CROWD.rocks.deep} in Deep Space), all topped up as they go, at ${VIEWPORT.width} × ${VIEWPORT.height} in ` +
  `headless Chromium. Phaser's whole frame is timed ${FRAMES} times, after ${WARM_UP_FRAMES} frames of warm-up; ` +
  "the game's step and the browser's own filling of pixels are not part of it.";

function keysOf<T extends object>(table: T): (keyof T)[] {
  return Object.keys(table) as (keyof T)[];
}

/** With `profiles`, it also writes a CPU profile of each row into that folder. */
export async function measureDrawing(profiles?: string): Promise<(Timing & { label: string })[]> {
  const folder = mkdtempSync(join(tmpdir(), 'kollision-drawing-'));
  try {
    await bundle({
      entry: './bench/drawing-page/main.ts',
      output: { path: folder },
      optimization: { minimize: false },
    });
    writeFileSync(join(folder, 'index.html'), PAGE);
    return await measureSite(folder, profiles);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function measureSite(folder: string, profiles: string | undefined): Promise<(Timing & { label: string })[]> {
  const site = await startSite(folder);
  const rows = [];
  try {
    for (const mode of keysOf(MODES)) {
      for (const renderer of keysOf(RENDERERS)) {
        const { page, errors } = await site.open('', { viewport: VIEWPORT, everyFrame: true });
        const session = await page.evaluateHandle(
          (wanted) => (window as unknown as { drawing: DrawingPage }).drawing.open(wanted.mode, wanted.renderer),
          { mode, renderer },
        );
        const frames = (count: number): Promise<number[]> => session.evaluate((open, n) => open.frames(n), count);
        await frames(WARM_UP_FRAMES);
        const profiler = profiles && (await page.context().newCDPSession(page));
        if (profiler) await profiler.send('Profiler.enable').then(() => profiler.send('Profiler.start'));
        rows.push({ label: `${MODES[mode]}, ${RENDERERS[renderer]}`, ...summarise(await frames(FRAMES)) });
        if (profiler) {
          const { profile } = await profiler.send('Profiler.stop');
          writeFileSync(join(profiles, `drawing-${mode}-${renderer}.cpuprofile`), JSON.stringify(profile));
        }
        if (errors.length > 0) throw new Error(errors.join('\n'));
        await site.closeTabs();
      }
    }
    return rows;
  } finally {
    await site.close();
  }
}
