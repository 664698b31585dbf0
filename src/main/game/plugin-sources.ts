// The page's only door to plugin code. A value imported any other way would make saving a plugin reload the page.
import type { Host, Plugin, Undo } from 'kollision';
import * as builtIn from 'kollision/plugins';
import { examplePlugins } from '../../../examples/plugins/index.js';
import { customPlugins } from '../../custom-plugins/index.js';
import { swapChanged } from './swap-changed.js';

export interface PluginSources {
  /** All that `kollision/plugins` exports. */
  readonly builtIn: typeof builtIn;
  /** Those that `?plugins=a,b` can name. */
  readonly examples: readonly Plugin[];
  /** Those that join every game. */
  readonly custom: readonly Plugin[];
}

const onSave = new Set<() => void>();

/** The plugin code as it was last saved. Ask afresh for each game. */
export function pluginSources(): PluginSources {
  return { builtIn, examples: examplePlugins, custom: customPlugins };
}

/** Under `npm start`, keeps a running game's plugins equal to `list()`. If a swap is refused, the old ones run on. */
export function swapOnSave(host: Host, list: () => readonly Plugin[], report: (error: unknown) => void): Undo {
  const swap = (): void => {
    try {
      swapChanged(host, known, (known = list()));
    } catch (error) {
      report(error);
    }
  };
  let known = list();
  onSave.add(swap);
  return () => onSave.delete(swap);
}

if (import.meta.webpackHot) {
  import.meta.webpackHot.accept(
    ['kollision/plugins', '../../../examples/plugins/index.js', '../../custom-plugins/index.js'],
    () => onSave.forEach((swap) => swap()),
  );
}
