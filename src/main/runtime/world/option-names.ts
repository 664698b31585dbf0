import type { Kind, KindDefinition, Physics, Rule, SpawnOptions, WorldOptions } from '../api/index.js';
import type { OptionNames } from '../unknown-options.js';

const SHARED_PHYSICS: OptionNames<Omit<Physics, 'ignores'>> = {
  mass: true,
  immovable: true,
  restitution: true,
  acceleration: true,
  drag: true,
  lifetime: true,
  intangible: true,
  pierce: true,
  gravityScale: true,
  friction: true,
  maxSpeed: true,
  oneWay: true,
  angularVelocity: true,
};

export const PHYSICS_OPTIONS: OptionNames<Physics> = { ...SHARED_PHYSICS, ignores: true };

export const KIND_OPTIONS: OptionNames<KindDefinition<Kind>> = {
  ...SHARED_PHYSICS,
  tags: true,
  shapes: true,
  look: true,
};

export const SPAWN_OPTIONS: OptionNames<SpawnOptions<Kind>> = {
  ...PHYSICS_OPTIONS,
  position: true,
  velocity: true,
  orientation: true,
  shapes: true,
  look: true,
  attachedTo: true,
  onlyIfClear: true,
  data: true,
};

export const RULE_OPTIONS: OptionNames<Rule> = {
  response: true,
  remove: true,
  hold: true,
  minSpeed: true,
  restitution: true,
  friction: true,
  override: true,
};

export const WORLD_OPTIONS: OptionNames<WorldOptions> = {
  bounds: true,
  planar: true,
  mode: true,
  gravity: true,
  restSpeed: true,
};
