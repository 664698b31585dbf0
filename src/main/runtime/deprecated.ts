// Internals that were released by accident. Programs that use them keep working, but the manual leaves them out.
import * as math from '../../math/index.js';
import type { InputRecord, Selector } from './api/index.js';
import type * as queries from './api/queries.js';
import * as input from './input.js';

/** @deprecated Internal. Take a question's type from the parameters of `GameQueries`. */
export type Asking<Q, S extends Selector> = queries.Asking<Q, S>;

/** @deprecated Internal. Use `BodyFound`, `BodyAtDistance` or `Prediction`. */
export type Finding<F, S extends Selector> = queries.Finding<F, S>;

/** @deprecated Internal. To compare two games, use a host's `stateHash()`. */
export const hashDoubles: typeof math.hashDoubles = math.hashDoubles;

/** @deprecated Internal. A host rounds its input itself, and `steps$` gives the result. */
export const quantizeInput: (record: InputRecord) => InputRecord = input.quantizeInput;
