import { DEFAULT_KIND, type SceneBody } from '../../../scene/index.js';
import { checkboxField, keysOf, numberField, optionalVectorField, textField, turnField } from './fields.js';
import { vectorField, type Field } from './fields.js';

type BodyField = Field<SceneBody>;

const key = keysOf<SceneBody>();

const carried = ({ attachedTo }: SceneBody): string | undefined =>
  attachedTo === undefined ? undefined : `It moves with ${attachedTo}.`;
const unmoved = (body: SceneBody): string | undefined =>
  carried(body) ?? (body.immovable ? 'It is immovable.' : undefined);

export const NAME_FIELDS: readonly BodyField[] = [
  textField('Id', key('id')),
  textField('Kind', key('kind'), DEFAULT_KIND),
];

/** What changes as the scene runs. */
export const MOTION_FIELDS: readonly BodyField[] = [
  vectorField('Position', key('position')),
  { ...vectorField('Velocity', key('velocity')), idle: carried },
  turnField('Turn (°)', key('orientation')),
  { ...optionalVectorField('Spin (rad/s)', key('angularVelocity')), idle: carried },
];

export const MATERIAL_FIELDS: readonly BodyField[] = [
  { ...checkboxField('Immovable', key('immovable')), idle: carried },
  { ...numberField('Mass', key('mass'), '1'), idle: unmoved },
  numberField('Restitution', key('restitution'), '1'),
  numberField('Friction', key('friction'), '0'),
  { ...numberField('Gravity scale', key('gravityScale'), '1'), idle: unmoved },
  optionalVectorField('One way', key('oneWay')),
];

const isGhost = ({ intangible }: SceneBody): boolean => intangible === Infinity;

export const RARE_FIELDS: readonly BodyField[] = [
  { ...vectorField('Acceleration', key('acceleration')), idle: carried },
  { ...numberField('Drag', key('drag'), '0'), idle: carried },
  { ...numberField('Top speed', key('maxSpeed'), 'none'), idle: unmoved },
  numberField('Lifetime (s)', key('lifetime'), 'for ever'),
  checkboxField('Always intangible', {
    get: isGhost,
    set: (body, always) => key('intangible').set(body, always ? Infinity : undefined),
  }),
  { ...numberField('Intangible (s)', key('intangible'), '0'), applies: (body) => !isGhost(body) },
  numberField('Pierces', key('pierce'), '0'),
  textField('Ignores', key('ignores'), 'no body'),
  textField('Attached to', key('attachedTo'), 'no body'),
  checkboxField('Only if clear', key('onlyIfClear')),
];
