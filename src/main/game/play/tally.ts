import type { Body, Game, GameEvents } from 'kollision';

function withArticle(name: string): string {
  return `${/^[aeiou]/i.test(name) ? 'an' : 'a'} ${name}`;
}

function inWords(camelCase: string): string {
  return camelCase.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function causeOfDeath(game: Game, { cause, by, body }: GameEvents['destroyed']): string {
  const culprit = by?.is('bot') ? game.table('bots').get(by.data.type)?.label : by && inWords(by.kind);
  if (cause === 'ram') return `Crashed into ${withArticle(culprit ?? 'obstacle')}`;
  if (cause === 'bomb') return 'Picked up a bomb';
  if (cause === 'fuel') return 'Ran out of fuel';
  if (cause === 'meltdown') return 'Caught in the reactor’s blast';
  const weapon = game.table('weapons').get(cause)?.label.toLowerCase() ?? cause;
  if (by === body) return `Hit by your own ${weapon}`;
  return `Destroyed by ${culprit ? `${withArticle(culprit)}’s ${weapon}` : withArticle(weapon)}`;
}

/** Counts how the player does in one game, and changes nothing in it. */
export class Tally {
  kills = 0;
  /** Game time in flight. */
  seconds = 0;
  /** As a sentence. Undefined while the ship lives. */
  death: string | undefined;
  private shots = 0;
  private hits = 0;

  constructor(game: Game) {
    const flying = new WeakSet<Body>();
    game.onSpawn('projectile', (body) => {
      if (!body.data.shooter?.is('player')) return;
      flying.add(body);
      this.shots++;
    });
    game.on('projectile', 'damageable', ({ self }) => flying.delete(self) && this.hits++);
    game.onEvent('destroyed', (event) => {
      if (this.death !== undefined) return;
      if (event.body.is('player')) this.death = causeOfDeath(game, event);
      else if (event.body.is('hostile')) this.kills++;
    });
    game.onUpdate((dt) => {
      const player = game.find('player');
      if (player?.ship.alive && !player.parked) this.seconds += dt;
    });
  }

  /** The share of the shots that struck something that can be hurt. Undefined if none was fired. */
  get accuracy(): number | undefined {
    return this.shots > 0 ? this.hits / this.shots : undefined;
  }
}
