import type { Plugin } from 'kollision';

/** Your own plugins, which join every game. `npm run new-plugin -- NAME` adds to this list. */
export const customPlugins: readonly Plugin[] = [];
