import { vec3 } from 'kollision';
import { World } from 'kollision/engine';
import { gameOptions, standing } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { darts, outcomeOf } from './darts.js';

const test = new TestGame({ plugins: [darts] });
test.run(0.1);

const world = new World();
world.spawn({ position: vec3(0, 0), velocity: vec3(1000, 0), shapes: [{ type: 'point' }] });
world.spawn({ position: vec3(5, 0), shapes: [{ type: 'sphere', radius: 0.5 }] });
const times = Array.from(world.step(0.1), (contact) => contact.time);

const shooter = new TestGame(gameOptions('arena'));
shooter.runUntil(() => shooter.game.bodies('asteroid').length > 0);

console.log(JSON.stringify({ plugin: outcomeOf(test.game), engine: times, wave: standing(shooter.game).wave }));
