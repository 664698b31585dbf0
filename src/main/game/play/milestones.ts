import type { Body, Game } from 'kollision';
import type { Listing } from 'kollision/plugins';

export interface Milestone {
  /** Players' storage keeps it. */
  readonly id: string;
  readonly label: string;
  readonly description: string;
  /** Listens to one game, and changes nothing in it. `reach` may be called again and again. */
  readonly watch: (game: Game, reach: () => void) => void;
}

type Watch = Milestone['watch'];

const isPlayer = (body: Body | undefined): boolean => body?.kind === 'player';

function clearing(first: number): Watch {
  return (game, reach) => game.onEvent('waveCleared', ({ wave }) => wave >= first && reach());
}

function destroying(type: string): Watch {
  return (game, reach) => game.onEvent('destroyed', ({ body }) => body.is('bot') && body.data.type === type && reach());
}

export const MILESTONES: readonly Milestone[] = [
  { id: 'first-wave', label: 'Wings', description: 'Clear a wave.', watch: clearing(1) },
  {
    id: 'untouched',
    label: 'Not a scratch',
    description: 'Clear wave 3 or a later one without being hit.',
    watch(game, reach) {
      let touched = false;
      game.onEvent('waveStarted', () => (touched = false));
      game.onEvent('damaged', ({ target }) => (touched ||= isPlayer(target)));
      clearing(3)(game, () => touched || reach());
    },
  },
  {
    id: 'lure',
    label: 'Matador',
    description: 'Lure a bot into a fatal crash with a rock.',
    watch: (game, reach) =>
      game.onEvent('destroyed', ({ body, by }) => body.is('bot') && by?.is('asteroid') && reach()),
  },
  {
    id: 'arsenal',
    label: 'Armourer',
    description: 'Fire five different weapons in one game.',
    watch(game, reach) {
      const fired = new Set<string>();
      game.onEvent('fired', ({ shooter, weapon }) => isPlayer(shooter) && fired.add(weapon).size >= 5 && reach());
    },
  },
  {
    id: 'quarry',
    label: 'Quarry',
    description: 'Break 100 rocks in one game.',
    watch(game, reach) {
      let rocks = 0;
      game.onEvent('destroyed', ({ body, by }) => body.is('asteroid') && isPlayer(by) && ++rocks >= 100 && reach());
    },
  },
  {
    id: 'juggernaut',
    label: 'Immovable object',
    description: 'Destroy the Juggernaut.',
    watch: destroying('juggernaut'),
  },
  { id: 'hive', label: 'Smoked out', description: 'Destroy the Hive.', watch: destroying('hive') },
  {
    id: 'maxed',
    label: 'Top of the range',
    description: 'Buy the last level of an upgrade.',
    watch(game, reach) {
      const offers = (): Listing[] => game.use('shop').offers();
      game.onEvent('purchased', () => offers().some(({ level, maxLevel }) => level === maxLevel) && reach());
    },
  },
  {
    id: 'buried',
    label: 'Undertaker',
    description: 'Bury a turret under rubble.',
    watch: (game, reach) => game.onEvent('buried', reach),
  },
  {
    id: 'caverns',
    label: 'Daylight',
    description: 'Get out of the last cave.',
    watch: (game, reach) => clearing(3)(game, () => game.find('cave') && reach()),
  },
  { id: 'wave-15', label: 'Veteran', description: 'Clear wave 15.', watch: clearing(15) },
];

/** The world goes on after the ship's end, but nothing counts then. */
export function watchMilestones(game: Game, reached: (milestone: Milestone) => void): void {
  for (const milestone of MILESTONES) milestone.watch(game, () => game.use('player').ship.alive && reached(milestone));
}
