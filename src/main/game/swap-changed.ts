import type { Host, Plugin } from 'kollision';

/** Takes a host from one list of plugins to another, and leaves alone those that it already runs. */
export function swapChanged(host: Host, before: readonly Plugin[], after: readonly Plugin[]): void {
  const namesOf = (plugins: readonly Plugin[]): Set<string> => new Set(plugins.map(({ name }) => name));
  const [running, wanted] = [namesOf(host.plugins), namesOf(after)];
  const changed = after.filter((plugin) => !host.plugins.includes(plugin));
  host.remove(...[...namesOf(before)].filter((name) => running.has(name) && !wanted.has(name)));
  host.install(...changed.filter(({ name }) => !running.has(name)));
  host.replace(...changed.filter(({ name }) => running.has(name)));
}
