import type { Op } from '../../../../protocol/layout.js';

/** Takes a body's slot, and the command's arguments from `at`. */
export type Handler = (slot: number, data: Float64Array, at: number) => void;
export type Handlers<Name extends keyof typeof Op> = Record<(typeof Op)[Name], Handler>;
