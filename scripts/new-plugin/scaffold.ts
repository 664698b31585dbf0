import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { pluginSource, pluginSpec, type Names } from './templates.js';

const FOLDER = 'src/custom-plugins';
const LIST = `${FOLDER}/index.ts`;
const PLUGIN_FOLDERS = ['src/plugins', 'examples/plugins', FOLDER];
const LONGEST_NAME = 40;

/** Writes a plugin and its spec under `root` and lists the plugin, or throws and writes nothing. */
export async function scaffold(root: string, name: string): Promise<{ source: string; spec: string }> {
  const names = namesFor(name);
  const source = `${FOLDER}/${name}.ts`;
  const spec = `spec/custom-plugins/${name}.spec.ts`;
  const taken = [source, spec].find((path) => existsSync(join(root, path))) ?? fileDefining(root, name);
  if (taken) throw new Error(`The name "${name}" is taken, by ${taken}. Choose another.`);

  const files = {
    [source]: pluginSource(names),
    [spec]: pluginSpec(names),
    [LIST]: withEntry(readFileSync(join(root, LIST), 'utf8'), names),
  };
  for (const [path, text] of Object.entries(files)) {
    const filepath = join(root, path);
    files[path] = await format(text, { ...(await resolveConfig(filepath)), filepath });
  }
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return { source, spec };
}

function namesFor(name: string): Names {
  if (!/^[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*$/.test(name) || name.length > LONGEST_NAME) {
    throw new Error(
      `${JSON.stringify(name)} cannot name a plugin. Use up to ${LONGEST_NAME} small letters and digits, ` +
        'in words that start with a letter and are joined by hyphens, such as gravity-well.',
    );
  }
  if (name === 'host') throw new Error('The name "host" is taken, by the page itself. Choose another.');
  const camel = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const label = name[0].toUpperCase() + name.slice(1).replaceAll('-', ' ');
  // The endings keep clear of reserved words and of the game's own kinds.
  return { name, label, constant: `${camel}Plugin`, kind: `${camel}Orb` };
}

function fileDefining(root: string, name: string): string | undefined {
  const definition = new RegExp(`definePlugin\\(\\s*['"]${name}['"]`);
  return PLUGIN_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  ).find((path) => path.endsWith('.ts') && definition.test(readFileSync(join(root, path), 'utf8')));
}

function withEntry(list: string, { name, constant }: Names): string {
  const parts = /^([^]*^import [^;]*;)([^]*export const customPlugins[^=]*= \[)([^\]]*)(\][^]*)$/m.exec(list);
  if (!parts) throw new Error(`${LIST} has no list \`export const customPlugins = […]\` to add to.`);
  const [, imports, opening, entries, rest] = parts;
  const comma = /^\s*$|,\s*(\/\/.*\s*)?$/.test(entries) ? '' : ',';
  return `${imports}\nimport { ${constant} } from './${name}.js';${opening}${entries}${comma}${constant}${rest}`;
}
