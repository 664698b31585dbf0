import { readFileSync } from 'node:fs';
import type { InputRecord, Vec3 } from 'kollision';
import type { Page } from 'playwright-core';
import type { OpenOptions, Site } from '../support/index.js';

type Key = string;

export interface Sighting {
  readonly kind: string;
  readonly distance: number;
  /** From the ship, along the world's axes. */
  readonly offset: Vec3;
  /** Radians from the nose: to the left, and upwards. */
  readonly left: number;
  readonly up: number;
}

/** What a player could tell from the screen. */
export interface Sight {
  readonly step: number;
  readonly score: number;
  readonly shopOpen: boolean;
  readonly over: boolean;
  /** Nearest first. */
  readonly around: readonly Sighting[];
  /** What the last step got. */
  readonly input: InputRecord;
  readonly rocksShot: number;
  readonly itemsCollected: number;
}

declare global {
  interface Window {
    tally: { input: InputRecord; rocksShot: number; itemsCollected: number };
    clockRuns: boolean;
  }
}

/** Runs in the page. Holds back real time, so that a slow machine plays the same game as a fast one. */
function watchGames(): void {
  let shown: Window['kollision'];
  Object.defineProperty(window, 'kollision', {
    get: () => shown,
    set(next: Window['kollision']) {
      const { runtime } = (shown = next);
      const advance = runtime.advance.bind(runtime);
      runtime.advance = (seconds) => window.clockRuns && advance(seconds);
      const tally = (window.tally = { input: {}, rocksShot: 0, itemsCollected: 0 });
      runtime.steps$.subscribe(({ input }) => (tally.input = input));
      runtime.game.onEvent('collected', () => tally.itemsCollected++);
      runtime.game.onEvent('destroyed', ({ body, by, cause }) => {
        if (body.is('asteroid') && by?.is('player') && cause !== 'ram') tally.rocksShot++;
      });
    },
  });
}

/** Runs in the page. */
async function stepAndLook(steps: number): Promise<Sight> {
  const { runtime } = window.kollision;
  const { game } = runtime;
  if (steps > 0) await runtime.step(steps);
  const { ship, score } = game.use('player');
  const { x, y, z, w } = ship.orientation;
  const axes = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)],
    [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)],
    [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)],
  ];
  const around = [...game.bodies('asteroid'), ...game.bodies('bot'), ...game.bodies('item')].map(
    ({ kind, position }) => {
      const offset = {
        x: position.x - ship.position.x,
        y: position.y - ship.position.y,
        z: position.z - ship.position.z,
      };
      const [ahead, left, up] = axes.map(([a, b, c]) => a * offset.x + b * offset.y + c * offset.z);
      const distance = Math.hypot(ahead, left, up);
      return { kind, offset, distance, left: Math.atan2(left, ahead), up: Math.asin(up / distance) };
    },
  );
  around.sort((a, b) => a.distance - b.distance);
  return {
    step: game.step,
    score,
    shopOpen: game.use('shop').open,
    over: game.use('waves').over,
    around,
    ...window.tally,
  };
}

export const nearest = ({ around }: Sight, ...kinds: string[]) => around.find(({ kind }) => kinds.includes(kind));

/** One of two keys, or neither while the value is small. */
const either = (value: number, slack: number, more: Key, less: Key) =>
  value > slack ? [more] : value < -slack ? [less] : [];

export function keysToFace(target: Sighting | undefined): Key[] {
  if (!target) return [];
  return [...either(target.left, 0.1, 'ArrowLeft', 'ArrowRight'), ...either(target.up, 0.1, 'ArrowUp', 'ArrowDown')];
}

/** In the Arena. */
export function keysToReach(target: Sighting | undefined): Key[] {
  return target ? [...either(target.offset.x, 1, 'KeyD', 'KeyA'), ...either(target.offset.y, 1, 'KeyW', 'KeyS')] : [];
}

/** Plays the built page through the browser's real input, looking at the game between moves. */
export class Player {
  private held: readonly Key[] = [];

  private constructor(
    readonly page: Page,
    readonly errors: string[],
  ) {}

  static async open(site: Pick<Site, 'open'>, path = '?seed=1', options: OpenOptions = {}): Promise<Player> {
    const prepare = async (page: Page) => {
      await page.addInitScript(watchGames);
      await options.prepare?.(page);
    };
    const { page, errors } = await site.open(path, { viewport: { width: 800, height: 560 }, ...options, prepare });
    await page.waitForFunction(() => window.kollision);
    return new Player(page, errors);
  }

  async start(mode = 'arena'): Promise<Sight> {
    await this.page.click(`#play-${mode}`);
    await this.flying();
    return this.step();
  }

  /** Waits until this screen is on show and takes input. */
  async sees(screen: string): Promise<void> {
    await this.page.waitForSelector(`#${screen}:not([data-settling])`);
  }

  async flying(): Promise<void> {
    await this.page.waitForSelector('body:not([data-covered]) #hud');
  }

  async text(selector: string): Promise<string> {
    return (await this.page.textContent(selector)) ?? '';
  }

  focused(): Promise<string | undefined> {
    return this.page.evaluate(() => document.activeElement?.id || document.activeElement?.textContent?.trim());
  }

  step(steps = 1): Promise<Sight> {
    return this.page.evaluate(stepAndLook, steps);
  }

  /** Lets real time drive the game from now on. */
  async runClock(): Promise<void> {
    await this.page.evaluate(() => (window.clockRuns = true));
  }

  async hold(keys: readonly Key[]): Promise<void> {
    for (const key of this.held) if (!keys.includes(key)) await this.page.keyboard.up(key);
    for (const key of keys) if (!this.held.includes(key)) await this.page.keyboard.down(key);
    this.held = keys;
  }

  /** `act` may return the keys to hold. A shop on the way is left at once. */
  async playUntil(
    done: (sight: Sight) => boolean,
    act: (sight: Sight) => Key[] | Promise<Key[]>,
    steps = 3,
  ): Promise<Sight> {
    let sight = await this.step(0);
    while (!done(sight)) {
      if (sight.over) throw new Error(`The game ended before ${String(done)}`);
      await this.hold(sight.shopOpen ? [] : await act(sight));
      if (sight.shopOpen) await this.page.click('#leave-shop');
      sight = await this.step(sight.shopOpen ? 1 : steps);
      if (!sight.shopOpen && !sight.over) await this.flying();
    }
    await this.hold([]);
    return sight;
  }

  shootRock(): Promise<Sight> {
    return this.playUntil(
      ({ rocksShot, score }) => rocksShot > 0 && score > 0,
      (sight) => ['Space', ...keysToFace(nearest(sight, 'asteroid'))],
    );
  }

  /** Ends the game by a cheat, which no replay of it will repeat. */
  async giveUp(): Promise<void> {
    await this.page.evaluate(() => window.kollision.runtime.game.use('player').ship.destroy());
    await this.playUntil(
      ({ over }) => over,
      () => [],
      30,
    );
    await this.sees('over');
  }

  /** Clears the wave by a cheat, with coins to spend. */
  async reachShop(): Promise<void> {
    await this.page.evaluate(() => {
      const { runtime } = window.kollision;
      runtime.game.emit('earn', { coins: 500 });
      runtime.game.emit('fired', { shooter: runtime.game.use('player').ship, weapon: 'laser' });
    });
    await this.page.keyboard.press('KeyW');
    await this.page.evaluate(async () => {
      const { runtime } = window.kollision;
      while (!runtime.game.use('shop').open) {
        for (const bot of runtime.game.bodies('bot')) bot.destroy();
        await runtime.step(10);
      }
    });
  }

  async saveReplay(): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.page.click('#save-replay')]);
    return readFileSync(await download.path(), 'utf8');
  }

  async openReplay(screen: string, content: string): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      this.page.click(`#${screen} [data-picks-replay]`),
    ]);
    await chooser.setFiles({ name: '<b>game.json', mimeType: 'application/json', buffer: Buffer.from(content) });
  }

  /** Plays the replay that is about to start, to its end. */
  async watchToEnd(): Promise<void> {
    await this.page.waitForFunction(() => window.kollision.role === 'replay');
    await this.step(1_000_000);
    await this.sees('over');
  }
}

/** For `prepare`: the music's tones would be counted with the game's. */
export function withoutMusic(): void {
  localStorage.setItem('kollision.settings', JSON.stringify({ version: 1, music: 0 }));
}

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** Returns how to put fingers on the screen. Each call lists all that are down, but for `touchEnd` those that lift. */
export async function fingers(page: Page) {
  const screen = await page.context().newCDPSession(page);
  return (type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: number[][]) =>
    screen.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y, id], at) => ({ x, y, id: id ?? at })),
    });
}
