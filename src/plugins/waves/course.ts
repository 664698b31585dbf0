import type { Color, Game, NoData, Sound, Undo } from 'kollision';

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

export interface Course {
  /** 0 before the first. */
  readonly wave: number;
  /** Whether the next wave should begin now. */
  readonly due: boolean;
  readonly underWay: boolean;
  /** Returns the new wave's number. */
  begin(): number;
  /** Ends the wave with a bonus. An intermission follows, or after the `last` one the game is won. */
  clear(points: number, last?: boolean): void;
  announce(text: string, label: string, color: Color, sound: Sound): void;
}

const SECONDS = { banner: 2.5, afterClearing: 2.5, afterDeath: 1.5 };

export function fanfare(...notes: number[]): Sound {
  return notes.map((frequency, index) => ({
    wave: 'square',
    frequency,
    seconds: 0.3,
    volume: 0.12,
    delay: index * 0.13,
  }));
}

/** What every mode's waves have in common: their count, the breaks between them, banners, and the game's end. */
export function keepCourse(game: Game): Course {
  const player = game.use('player');
  const holds = new Set<object>();
  let phase: 'waiting' | 'under way' | 'cleared' = 'waiting';
  let over = false;
  let wave = 0;
  let hideBanner: Undo | undefined;

  function end(outcome?: { won: true }): void {
    if (over) return;
    over = true;
    game.emit('gameOver', { score: player.score, wave, ...outcome });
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
  game.onRemoval(player.ship, () => game.after(SECONDS.afterDeath, () => end()));

  return {
    get wave() {
      return wave;
    },
    get due() {
      return phase === 'waiting' && holds.size === 0;
    },
    get underWay() {
      return phase === 'under way';
    },
    begin() {
      phase = 'under way';
      return ++wave;
    },
    clear(points, last = false) {
      phase = 'cleared';
      game.emit('score', { points, position: player.ship.position });
      game.emit('waveCleared', { wave });
      game.after(SECONDS.afterClearing, () => {
        if (last) return end({ won: true });
        phase = 'waiting';
        if (player.ship.alive) game.emit('intermission', {});
      });
    },
    announce(text, label, color, sound) {
      hideBanner?.();
      game.hud('banner', { type: 'text', area: 'center', text, label, color });
      hideBanner = game.after(SECONDS.banner, () => game.hud('banner', undefined));
      game.sound(sound);
    },
  };
}
