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
const offset = vector(LIMITS.coordinate).optional().describe("From the body's position, in the body's frame.");
const between = (what: string): z.ZodArray<z.ZodNullable<z.ZodString>> =>
  list(z.string().nullable(), 2, 2, `two ${what}`).describe(`Two ${what}. null stands for the bounds.`);

const shape = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('sphere'), radius: length, offset }),
  z.strictObject({
    type: z.literal('box'),
    size: list(length, 3, 3, '[x, y, z]').describe('Whole edge lengths.'),
    offset,
  }),
  z.strictObject({ type: z.literal('point'), offset }),
]);

const body = z.strictObject({
  id: z.string().describe('Unique in the scene.'),
  kind: z.string().optional().describe('What rules refer to. Default "body".'),
  position: vector(LIMITS.coordinate).describe('[x, y, z], or [x, y] for z = 0.'),
  velocity: vector(LIMITS.speed).optional().describe('Units a second. Default zero.'),
  orientation: list(z.number(), 4, 4, 'a quaternion [x, y, z, w]')
    .refine((q) => q.some((part) => part !== 0), 'must not be zero: [0, 0, 0, 1] is unturned')
    .optional()
    .describe('A quaternion [x, y, z, w] of any length but zero. Default unturned.'),
  mass: z.number().positive().min(LIMITS.minMass).max(LIMITS.maxMass).optional().describe('Default 1.'),
  immovable: z.boolean().optional().describe('Keeps its velocity whatever strikes it.'),
  restitution: z.number().min(0).max(1).optional().describe('A pair uses the smaller. Default 1.'),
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
});

const pair = z.strictObject({
  between: between('ids'),
  state: z.enum(PAIR_STATES).describe('inside: entered. passing: ignored until apart. overlapping: being eased.'),
});

export const sceneSchema = z
  .strictObject({
    $schema: z.string().optional().describe('Where an editor finds this schema.'),
    version: z.literal(SCENE_VERSION),
    title: z.string().nullish(),
    duration: z.number().min(0).max(LIMITS.seconds).describe('Seconds. The last step is shortened to fit.'),
    stepRate: z.number().positive().optional().describe('Steps a second. Default 60.'),
    mode: z.enum(MODES).optional().describe('Default "prognosis".'),
    bounds: z.strictObject({ min: corner, max: corner }).nullish().describe('Walls that reflect movable bodies.'),
    planar: z.boolean().optional().describe('Contacts and easing act in x and y only.'),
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
