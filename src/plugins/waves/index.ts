import { definePlugin, type NoData, type Sound, type Undo } from 'kollision';
import { COLORS, rulesOf } from '../kit/index.js';
import { setOpeningScene, topUpRocks } from './field.js';
import { planWave, type WavePlan } from './plan.js';
import { watchWarmUp } from './warm-up.js';

export interface WavesService {
  /** From 1. */
  readonly wave: number;
  readonly over: boolean;
  /** Keeps the next wave from starting, until the function that it returns is called. */
  hold(): Undo;
}

declare module 'kollision' {
  interface Services {
    waves: WavesService;
  }
  interface GameEvents {
    waveStarted: { readonly wave: number };
    waveCleared: { readonly wave: number };
    /** The spoils are in, and the next wave starts unless a listener holds it. */
    intermission: NoData;
    /** `won` is set if the mode has an end, and the player has reached it. */
    gameOver: { readonly score: number; readonly wave: number; readonly won?: boolean };
  }
}

const SECONDS = { banner: 2.5, firstArrival: 2, afterClearing: 2.5, afterDeath: 1.5, betweenRocks: 2 };

function fanfare(...notes: number[]): Sound {
  return notes.map((frequency, index) => ({
    wave: 'square',
    frequency,
    seconds: 0.3,
    volume: 0.12,
    delay: index * 0.13,
  }));
}

/** The course of a game: waves of bots that grow harder, a field of rocks, and the end. */
export const waves = definePlugin('waves', { needs: ['player', 'asteroids', 'bots'] }, (game) => {
  const player = game.use('player');
  const table = game.table('bots');
  const warmingUp = watchWarmUp(game);
  const holds = new Set<object>();
  let phase: 'waiting' | 'fighting' | 'cleared' = 'waiting';
  let over = false;
  let wave = 0;
  let plan: WavePlan;
  let waiting: string[] = [];
  let nextArrival = 0;
  let hideBanner: Undo | undefined;

  function announce(text: string, label: string, color: number, sound: Sound): void {
    hideBanner?.();
    game.hud('banner', { type: 'text', area: 'center', text, label, color });
    hideBanner = game.after(SECONDS.banner, () => game.hud('banner', undefined));
    game.sound(sound);
  }

  function start(): void {
    phase = 'fighting';
    plan = planWave(++wave, table.entries(), game.random);
    if (wave === 1) plan = { ...plan, ...rulesOf(game).firstWave };
    waiting = [...plan.roster];
    nextArrival = game.time + SECONDS.firstArrival;
    const boss = waiting.map((key) => table.get(key)).find((row) => row?.boss);
    if (boss) announce(boss.label, `Wave ${wave}`, COLORS.red, fanfare(147, 156, 147, 156, 110));
    else announce(`Wave ${wave}`, `Destroy ${waiting.length} enemies`, COLORS.steel, fanfare(294, 440));
    game.emit('waveStarted', { wave });
  }

  function fight(): void {
    const inField = game.bodies('bot').length;
    waiting = waiting.filter((key) => table.get(key));
    const left = inField + waiting.length;
    game.hud('wave', { type: 'text', area: 'top', label: `Wave ${wave}`, text: left > 0 ? `${left} left` : 'Cleared' });
    if (left === 0) return clear();
    if (wave === 1 && warmingUp()) nextArrival = game.time + SECONDS.firstArrival;
    if (waiting.length === 0 || inField >= plan.atOnce || game.time < nextArrival) return;
    if (!game.use('bots').spawn({ type: waiting[0], strength: plan.strength })) return;
    waiting.shift();
    nextArrival = game.time + plan.gap;
  }

  function clear(): void {
    const points = 100 * wave;
    phase = 'cleared';
    announce('Wave cleared', 'Collecting the spoils', COLORS.green, fanfare(523, 659, 784, 1047));
    game.emit('score', { points, position: player.ship.position });
    game.emit('waveCleared', { wave });
    game.after(SECONDS.afterClearing, () => {
      phase = 'waiting';
      if (player.ship.alive) game.emit('intermission', {});
    });
  }

  game.provide('waves', {
    get wave() {
      return Math.max(1, wave);
    },
    get over() {
      return over;
    },
    hold() {
      const token = {};
      holds.add(token);
      return () => void holds.delete(token);
    },
  });
  game.onRemoval(player.ship, () =>
    game.after(SECONDS.afterDeath, () => {
      over = true;
      game.emit('gameOver', { score: player.score, wave });
    }),
  );
  game.every(SECONDS.betweenRocks, () => topUpRocks(game, wave));
  game.onUpdate(() => {
    if (!player.ship.alive) return;
    // Not during the setup, when plugins that add rows or listen may be still to come.
    if (wave === 0) setOpeningScene(game);
    if (phase === 'waiting' && holds.size === 0) start();
    if (phase === 'fighting') fight();
  });
});
