import type { Plugin } from 'kollision';

/** All that `?plugins=a,b` can name. */
export const examplePlugins: readonly Plugin[] = [];
