import type { World } from '../src/engine.js';
import { kollisionSimulation } from './kollision.js';
import type { BenchScene, CreateSimulation, Simulation } from './simulation.js';

interface Peer {
  /** A file in peers/. */
  readonly adapter: string;
  readonly accurate: boolean;
}

export const OURS = 'kollision';

export const PEERS: Readonly<Record<string, Peer>> = {
  rapier: { adapter: 'rapier', accurate: false },
  'rapier-ccd': { adapter: 'rapier', accurate: true },
  jolt: { adapter: 'jolt', accurate: false },
  'jolt-cast': { adapter: 'jolt', accurate: true },
  box2d: { adapter: 'box2d', accurate: false },
  'box2d-bullet': { adapter: 'box2d', accurate: true },
  arcade: { adapter: 'arcade', accurate: false },
};

export const ENGINES: readonly string[] = [OURS, ...Object.keys(PEERS)];

/** Loads one engine and nothing of the others. `bundle` is the URL of ours, compiled. */
export async function loadEngine(name: string, bundle: string): Promise<(scene: BenchScene) => Simulation> {
  if (name === OURS) {
    const compiled = (await import(bundle)) as { World: typeof World };
    return (scene) => kollisionSimulation(compiled.World, scene);
  }
  const { adapter, accurate } = PEERS[name];
  const { create } = (await import(`./peers/${adapter}.js`)) as { create: CreateSimulation };
  return (scene) => create(scene, { accurate });
}
