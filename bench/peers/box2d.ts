import loadBox2D from 'box2d3-wasm';
import { vec, type Vec3 } from '../../src/math/index.js';
import { radiusOf, STEP, type BenchBody, type BenchScene, type EngineOptions, type Simulation } from '../simulation.js';
import { motionOf, walls } from './stand-ins.js';

const b2 = await loadBox2D();

type Vector = InstanceType<typeof b2.b2Vec2>;

const { b2_staticBody: fixed, b2_kinematicBody: driven, b2_dynamicBody: free } = b2.b2BodyType;
const MOTIONS = { fixed, driven, free };

const scratch = new b2.b2Vec2(0, 0);
const vector = ({ x, y }: Vec3): Vector => (scratch.Set(x, y), scratch);

function take(v: Vector): Vec3 {
  const { x, y } = v;
  v.delete();
  return { x, y, z: 0 };
}

export function create(scene: BenchScene, { accurate }: EngineOptions): Simulation {
  const settings = b2.b2DefaultWorldDef();
  settings.gravity = vector(scene.gravity ?? vec.zero);
  settings.enableSleep = false;
  settings.restitutionThreshold = scene.restSpeed ?? 0;
  settings.maximumLinearSpeed = scene.topSpeed;
  const world = b2.b2CreateWorld(settings);

  const definition = b2.b2DefaultBodyDef();
  definition.allowFastRotation = true;
  const surface = b2.b2DefaultShapeDef();
  surface.material.friction = scene.friction ?? 0;
  surface.material.restitution = scene.restitution ?? 1;
  const circle = new b2.b2Circle();

  function add(body: BenchBody, index: number): ReturnType<typeof b2.b2CreateBody> {
    definition.type = MOTIONS[motionOf(body)];
    definition.motionLocks.angularZ = !body.angularVelocity;
    definition.angularVelocity = body.angularVelocity?.z ?? 0;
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
  const substeps = scene.packed || accurate ? 4 : 1;
  return {
    step: () => b2.b2World_Step(world, STEP, substeps),
    position: (index) => take(b2.b2Body_GetPosition(bodies[index])),
    velocity: (index) => take(b2.b2Body_GetLinearVelocity(bodies[index])),
    setVelocity: (index, velocity) => b2.b2Body_SetLinearVelocity(bodies[index], vector(velocity)),
    restart(index, position) {
      b2.b2Body_SetTransform(bodies[index], vector(position), b2.b2Rot_identity);
      b2.b2Body_SetLinearVelocity(bodies[index], vector(vec.zero));
    },
  };
}
