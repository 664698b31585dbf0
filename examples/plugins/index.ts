import type { Plugin } from 'kollision';
import { mines } from './mines.js';
import { mirrorShield } from './mirror-shield.js';
import { portals } from './portals.js';

/** All that `?plugins=a,b` can name. */
export const examplePlugins: readonly Plugin[] = [mines, portals, mirrorShield];
