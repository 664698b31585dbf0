// The clean form of a scene file. It checks files, and `npm run schema` makes the JSON Schema for editors from it.
import * as z from 'zod';
import { PAIR_STATES } from '../protocol/layout.js';
import { LIMITS } from '../protocol/limits.js';
import { MODES, RESPONSES } from '../protocol/settings.js';
import { SCENE_VERSION } from './scene.js';

const MAX_PIERCE = 2e9;

const within = (limit: number): z.ZodNumber => z.number().min(-limit).max(limit);
const list = <T extends z.ZodType>(item: T, min: number, max: number, form: string): z.ZodArray<T> =>
  z.array(item).min(min, `must be ${form}`).max(max, `must be ${form}`);
const vector = (limit: number): z.ZodArray<z.ZodNumber> => list(within(limit), 2, 3, '[x, y, z] or [x, y]');

const length = z.number().positive().max(LIMITS.coordinate);
const corner = list(within(LIMITS.coordinate), 3, 3, '[x, y, z]');
const quaternion = list(z.number(), 4, 4, 'a quaternion [x, y, z, w]')
  .refine((q) => q.some((part) => part !== 0), 'must not be zero: [0, 0, 0, 1] is unturned')
  .optional()
  .describe('A quaternion [x, y, z, w] of any length but zero. Default unturned.');
const placement = {
  offset: vector(LIMITS.coordinate).optional().describe("From the body's position, in the body's frame."),
  orientation: quaternion,
};
const restitution = z.number().min(0).max(1).optional();
const friction = z.number().min(0).max(LIMITS.speed).optional();
const between = (what: string): z.ZodArray<z.ZodNullable<z.ZodString>> =>
  list(z.string().nullable(), 2, 2, `two ${what}`).describe(`Two ${what}. null stands for the bounds.`);

const shape = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('sphere'), radius: length, ...placement }),
  z.strictObject({
    type: z.literal('box'),
    size: list(length, 3, 3, '[x, y, z]').describe('Whole edge lengths.'),
    ...placement,
  }),
  z.strictObject({ type: z.literal('point'), ...placement }),
  z.strictObject({
    type: z.literal('capsule'),
    radius: length,
    length: z.number().min(0).max(LIMITS.coordinate).describe('Along x, between the centres of its two caps.'),
    ...placement,
  }),
  z.strictObject({
    type: z.literal('hull'),
    points: z.array(vector(LIMITS.coordinate)).min(4).max(LIMITS.hullPoints).describe('It is their convex hull.'),
    ...placement,
  }),
  z.strictObject({
    type: z.literal('polygon'),
    points: z
      .array(list(within(LIMITS.coordinate), 2, 2, '[x, y]'))
      .min(3)
      .max(LIMITS.polygonPoints)
      .describe('An outline that does not cross itself, wound either way.'),
    depth: length.describe('It reaches half of this along z to each side.'),
    ...placement,
  }),
  z.strictObject({
    type: z.literal('mesh'),
    vertices: z.array(vector(LIMITS.coordinate)).min(3).max(LIMITS.meshVertices),
    triangles: z
      .array(list(z.int().min(0), 3, 3, 'three indices [i, j, k]'))
      .min(1)
      .max(LIMITS.meshTriangles)
      .describe('Indices into vertices, from 0. They block from both sides. For immovable bodies only.'),
    ...placement,
  }),
]);

const body = z.strictObject({
  id: z.string().describe('Unique in the scene.'),
  kind: z.string().optional().describe('What rules refer to. Default "body".'),
  position: vector(LIMITS.coordinate).describe('[x, y, z], or [x, y] for z = 0.'),
  velocity: vector(LIMITS.speed).optional().describe('Units a second. Default zero.'),
  orientation: quaternion,
  angularVelocity: list(within(LIMITS.angularSpeed), 3, 3, '[x, y, z]: [0, 0, 1] turns about z')
    .optional()
    .describe('Radians a second, in world axes. Contacts do not change it.'),
  mass: z.number().positive().min(LIMITS.minMass).max(LIMITS.maxMass).optional().describe('Default 1.'),
  immovable: z.boolean().optional().describe('Keeps its velocity whatever strikes it.'),
  restitution: restitution.describe('A pair uses the smaller. Default 1.'),
  friction: friction.describe("Coulomb's μ. A pair uses the larger. Default 0."),
  gravityScale: within(LIMITS.speed).optional().describe('Its share of gravity. Default 1.'),
  maxSpeed: z.number().min(0).nullish().describe('No hit leaves it faster. Default none.'),
  oneWay: vector(LIMITS.coordinate)
    .refine((v) => v.some((part) => part !== 0), 'must not be zero: [0, 1] blocks what comes from +y')
    .nullish()
    .describe('A direction in its frame. It blocks only where its outward normal has a share of that.'),
  acceleration: vector(LIMITS.speed).optional().describe('Applied once a step, at its start.'),
  drag: z.number().min(0).max(LIMITS.speed).optional().describe('k in v / (1 + k·dt), applied once a step.'),
  lifetime: z.number().min(0).optional().describe('Seconds until it is removed. Default never.'),
  intangible: z
    .union([z.number().min(0), z.boolean()], 'must be a number of seconds, or true for ever')
    .optional()
    .describe('Seconds during which it meets nothing but the bounds, or true for ever.'),
  pierce: z.int().min(0).max(MAX_PIERCE).optional().describe('Bodies that it passes before a rule may remove it.'),
  ignores: z.string().nullish().describe('The id of a body that it never meets.'),
  attachedTo: z.string().nullish().describe('The id of a body that it is fixed to. Its pose is in world space.'),
  onlyIfClear: z.boolean().optional().describe('Left out if it would start inside a body that it bounces off.'),
  shapes: z.array(shape).min(1).max(LIMITS.shapesPerBody).describe('Its hit objects.'),
});

const rule = z.strictObject({
  between: between('kinds'),
  response: z.enum(RESPONSES),
  remove: z.array(z.string()).optional().describe('Which of the kinds vanish at the contact.'),
  hold: z.array(z.string()).optional().describe('Which of the kinds stop at the contact until the step ends.'),
  minSpeed: z.number().min(0).optional().describe('A slower bounce happens, but is not reported.'),
  restitution: restitution.describe("In place of the bodies' own."),
  friction: friction.describe("In place of the bodies' own."),
});

const pair = z.strictObject({
  between: between('ids'),
  state: z.enum(PAIR_STATES).describe('inside: entered. passing: ignored until apart. overlapping: being eased.'),
});

export const sceneSchema = z
  .strictObject({
    $schema: z.string().optional().describe('Where an editor finds this schema.'),
    version: z
      .literal([1, SCENE_VERSION])
      .describe('2 has gravity, lasting contact, friction, turning and more shapes.'),
    title: z.string().nullish(),
    duration: z.number().min(0).max(LIMITS.seconds).describe('Seconds. The last step is shortened to fit.'),
    stepRate: z.number().positive().optional().describe('Steps a second. Default 60.'),
    mode: z.enum(MODES).optional().describe('Default "prognosis".'),
    bounds: z.strictObject({ min: corner, max: corner }).nullish().describe('Walls that reflect movable bodies.'),
    planar: z.boolean().optional().describe('Contacts and easing act in x and y only.'),
    gravity: vector(LIMITS.speed).nullish().describe('Acts without pause on every movable body. Default none.'),
    restSpeed: z
      .number()
      .min(0)
      .max(LIMITS.speed)
      .nullish()
      .describe('A hit that would part no faster begins a lasting contact. Default: the length of gravity ÷ 30.'),
    defaultResponse: z.enum(RESPONSES).optional().describe('For pairs without a rule, bounds too. Default "bounce".'),
    rules: z.array(rule).optional().describe('At most one for each unordered pair of kinds.'),
    bodies: z.array(body).max(LIMITS.bodies),
    pairs: z.array(pair).optional().describe('Overlaps that were reported before the scene begins.'),
  })
  .meta({ title: 'Kollision scene', description: 'Bodies, the rules for their contacts, and how long to run them.' });

/** Draft 7 is the one that editors know best. */
export function sceneJsonSchema(): object {
  return z.toJSONSchema(sceneSchema, { target: 'draft-7' });
}

export type SceneJson = z.infer<typeof sceneSchema>;
export type BodyJson = z.infer<typeof body>;
export type ShapeJson = z.infer<typeof shape>;
