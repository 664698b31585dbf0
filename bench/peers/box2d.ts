import loadBox2D from 'box2d3-wasm';
import type { Vec3 } from '../../src/math/index.js';
import { STEP, type BenchBody, type BenchScene, type EngineOptions, type Simulation } from '../simulation.js';
import { radiusOf, walls } from './stand-ins.js';

const b2 = await loadBox2D();

type Vector = InstanceType<typeof b2.b2Vec2>;

const scratch = new b2.b2Vec2(0, 0);
const vector = ({ x, y }: Vec3): Vector => (scratch.Set(x, y), scratch);

function take(v: Vector): Vec3 {
  const { x, y } = v;
  v.delete();
  return { x, y, z: 0 };
}

export function create(scene: BenchScene, { accurate }: EngineOptions): Simulation {
  const settings = b2.b2DefaultWorldDef();
  settings.gravity.Set(0, 0);
  settings.enableSleep = false;
  settings.restitutionThreshold = 0;
  settings.maximumLinearSpeed = scene.topSpeed;
  const world = b2.b2CreateWorld(settings);

  const definition = b2.b2DefaultBodyDef();
  definition.motionLocks.angularZ = true;
  const surface = b2.b2DefaultShapeDef();
  surface.material.friction = 0;
  surface.material.restitution = 1;
  const circle = new b2.b2Circle();

  function add(body: BenchBody, index: number): ReturnType<typeof b2.b2CreateBody> {
    definition.type = body.immovable ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    definition.position = vector(body.position);
    definition.linearVelocity = vector(body.velocity);
    // Two bullets miss each other.
    definition.isBullet = accurate && index % 2 === 0;
    const made = b2.b2CreateBody(world, definition);
    const [shape] = body.shapes;
    if (shape.type === 'box') {
      b2.b2CreatePolygonShape(made, surface, b2.b2MakeBox(shape.size.x / 2, shape.size.y / 2));
    } else {
      circle.radius = radiusOf(body);
      surface.density = body.mass / (Math.PI * circle.radius ** 2);
      b2.b2CreateCircleShape(made, surface, circle);
    }
    return made;
  }

  const bodies = scene.bodies.map(add);
  walls(scene).forEach(add);
  return {
    step: () => b2.b2World_Step(world, STEP, 1),
    position: (index) => take(b2.b2Body_GetPosition(bodies[index])),
    velocity: (index) => take(b2.b2Body_GetLinearVelocity(bodies[index])),
    setVelocity: (index, velocity) => b2.b2Body_SetLinearVelocity(bodies[index], vector(velocity)),
  };
}
