export { hashDoubles, hashText } from './hash.js';
export * as quat from './quat.js';
export { Random } from './random.js';
export { clamp, lerp } from './scalar.js';
export * as trig from './trig.js';
export { vec3, type Quat, type Vec3 } from './types.js';
export * as vec from './vec.js';
