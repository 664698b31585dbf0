import { vec, type Body, type ChoiceRecord, type Game } from 'kollision';
import { spaceScale } from '../kit/index.js';

/** Distances, for the Arena. */
const RANGES = { crowd: 26, minigun: 32, missile: 45 };

export function nearestTo<B extends Body>(ship: Body, bodies: readonly B[]): B | undefined {
  const { position } = ship;
  let best: B | undefined;
  let least = Infinity;
  for (const body of bodies) {
    const distance = vec.distanceSquared(position, body.position);
    if (distance < least) [best, least] = [body, distance];
  }
  return best;
}

/** The nearest hostile, or with none about, the nearest thing to break. */
export function chooseTarget(game: Game, ship: Body): Body | undefined {
  const others = game.bodies('damageable').filter((body) => body !== ship);
  return nearestTo<Body>(ship, game.bodies('hostile')) ?? nearestTo(ship, others);
}

/** The weapon that suits a target. Rocks get the laser, which costs nothing. */
export function chooseWeapon(game: Game, ship: Body, target: Body): string {
  const arsenal = game.use('arsenal');
  if (!target.is('hostile')) return 'laser';
  const distanceTo = (body: Body): number => vec.distance(ship.position, body.position) / spaceScale(game);
  const crowd = game.bodies('hostile').filter((body) => distanceTo(body) < RANGES.crowd).length;
  if (crowd >= (game.use('player').ship.data.shield > 0 ? 2 : 1) && arsenal.ready('shockwave')) return 'shockwave';
  const distance = distanceTo(target);
  const tough = target.is('damageable') && target.data.hull > 70;
  const wishes = [distance > RANGES.missile && 'missile', tough && 'rocket', distance < RANGES.minigun && 'minigun'];
  return wishes.filter((wish) => wish !== false).find((key) => arsenal.ammo(key) > 0) ?? 'laser';
}

/** One purchase, or leaving: repairs if they are needed, then the cheapest upgrade, then ammunition. */
export function chooseInShop(game: Game): ChoiceRecord {
  const { hull, maxHull } = game.use('player').ship.data;
  const offers = game
    .use('shop')
    .offers()
    .filter(({ available, affordable }) => available && affordable);
  const [upgrade] = offers.filter(({ maxLevel }) => maxLevel !== undefined).sort((a, b) => a.price - b.price);
  const repair = hull < maxHull - 30 ? offers.find(({ key }) => key === 'repair') : undefined;
  const ammo = game.use('arsenal').ammo('minigun') < 100 ? offers.find(({ key }) => key === 'ammo') : undefined;
  const offer = repair ?? upgrade ?? ammo;
  return offer ? { name: 'buy', value: offer.key } : { name: 'leaveShop', value: true };
}
