import { checkList, checkObject } from '../../protocol/checks.js';
import type { Plugin, PluginOptions } from './api/index.js';
import { checkFunction, checkName } from './checks.js';

/** A plugin is a name, and a function that says what it adds to a game. */
export function definePlugin(name: string, setup: Plugin['setup']): Plugin;
export function definePlugin(name: string, options: PluginOptions, setup: Plugin['setup']): Plugin;
export function definePlugin(name: string, second: PluginOptions | Plugin['setup'], third?: Plugin['setup']): Plugin {
  const [options, setup] = typeof second === 'function' ? [{}, second] : [second, third];
  checkObject('options', options);
  const plugin = { name, needs: options.needs ?? [], setup } as Plugin;
  checkPlugin(plugin);
  return Object.freeze(plugin);
}

export function checkPlugin(plugin: Plugin): void {
  checkObject('plugin', plugin);
  checkName("a plugin's name", plugin.name);
  checkList(`needs of plugin "${plugin.name}"`, plugin.needs);
  plugin.needs.forEach((need, index) => checkName(`needs[${index}] of plugin "${plugin.name}"`, need));
  checkFunction(`setup of plugin "${plugin.name}"`, plugin.setup);
}
