import { definePlugin, vec3, type Game, type NoData } from 'kollision';
import { map } from 'rxjs';

declare module 'kollision' {
  interface Kinds {
    dart: NoData;
    balloon: { points: number };
  }
  interface Services {
    darts: { times: number[]; points: number };
  }
}

export const darts = definePlugin('darts', (game) => {
  const tally = { times: [] as number[], points: 0 };
  game.provide('darts', tally);
  game.kind('dart', { shapes: [{ type: 'point' }] });
  game.kind('balloon', { shapes: [{ type: 'sphere', radius: 0.5 }] });
  game.rule('dart', 'balloon', { response: 'pass', remove: ['balloon'] });
  game.on('dart', 'balloon', ({ other }) => (tally.points += other.data.points));
  game.subscribe(game.hits$('balloon', 'dart').pipe(map((hit) => hit.time)), (time) => tally.times.push(time));
  game.spawn('dart', { position: vec3(0, 0), velocity: vec3(1000, 0) });
  game.spawn('balloon', { position: vec3(5, 0), data: { points: 7 } });
});

export function outcomeOf(game: Game): object {
  return { ...game.use('darts'), balloons: game.bodies('balloon').length };
}

/** Never called: it shows that the installed types still catch mistakes. */
export function mistakes(game: Game): void {
  // @ts-expect-error A misspelt kind.
  game.bodies('baloon');
  // @ts-expect-error A field that the kind does not have.
  game.on('dart', 'balloon', ({ other }) => other.data.hull);
}
