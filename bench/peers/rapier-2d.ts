import RAPIER from '@dimforge/rapier2d-simd-compat';
import { vec, type Vec3 } from '../../src/math/index.js';
import { radiusOf, STEP, type BenchBody, type BenchScene, type EngineOptions, type Simulation } from '../simulation.js';
import { motionOf, walls } from './stand-ins.js';

await RAPIER.init();

const { Fixed: fixed, KinematicVelocityBased: driven, Dynamic: free } = RAPIER.RigidBodyType;
const MOTIONS = { fixed, driven, free };

const inSpace = ({ x, y }: RAPIER.Vector): Vec3 => ({ x, y, z: 0 });

function collider(body: BenchBody): RAPIER.ColliderDesc {
  const [shape] = body.shapes;
  if (shape.type === 'box') return RAPIER.ColliderDesc.cuboid(shape.size.x / 2, shape.size.y / 2);
  return RAPIER.ColliderDesc.ball(radiusOf(body));
}

export function create(scene: BenchScene, { accurate }: EngineOptions): Simulation {
  const world = new RAPIER.World(scene.gravity ?? vec.zero);
  world.integrationParameters.dt = STEP;
  if (!accurate) world.integrationParameters.numSolverIterations = 1;
  // Soft CCD follows straight travel only. Hard CCD follows a turn, if both bodies have it and it may divide the step.
  const hardCcd = accurate && scene.bodies.some(({ angularVelocity }) => angularVelocity);
  if (hardCcd) world.integrationParameters.maxCcdSubsteps = 8;

  function add(body: BenchBody): RAPIER.RigidBody {
    const { position, velocity, angularVelocity } = body;
    const description = new RAPIER.RigidBodyDesc(MOTIONS[motionOf(body)])
      .setTranslation(position.x, position.y)
      .setLinvel(velocity.x, velocity.y)
      .setCanSleep(false)
      .setSoftCcdPrediction(accurate && !body.immovable ? scene.topSpeed * STEP : 0)
      .setCcdEnabled(hardCcd);
    const made = world.createRigidBody(
      angularVelocity ? description.setAngvel(angularVelocity.z) : description.lockRotations(),
    );
    const surface = collider(body)
      .setFriction(scene.friction ?? 0)
      .setRestitution(scene.restitution ?? 1);
    world.createCollider(surface.setMass(body.mass), made);
    return made;
  }

  const bodies = scene.bodies.map(add);
  walls(scene).forEach(add);
  return {
    // `World.step` adds bookkeeping in JavaScript for every body.
    step: () =>
      world.physicsPipeline.step(
        world.gravity,
        world.integrationParameters,
        world.islands,
        world.broadPhase,
        world.narrowPhase,
        world.bodies,
        world.colliders,
        world.impulseJoints,
        world.multibodyJoints,
        world.ccdSolver,
      ),
    position: (index) => inSpace(bodies[index].translation()),
    velocity: (index) => inSpace(bodies[index].linvel()),
    setVelocity: (index, velocity) => bodies[index].setLinvel(velocity, false),
    restart(index, position) {
      bodies[index].setTranslation(position, false);
      bodies[index].setLinvel(vec.zero, false);
    },
  };
}
