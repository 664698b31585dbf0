import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scaffold } from '../../scripts/new-plugin/scaffold.js';
import { ScratchProject } from './scratch-project.js';

const LIST = 'src/custom-plugins/index.ts';

describe('npm run new-plugin', () => {
  let project: ScratchProject;
  beforeEach(() => (project = new ScratchProject()));
  afterEach(() => project.remove());

  it('writes plugins that compile, pass their specs and the linters, and are in the game’s list [slow]', async () => {
    const { status, output } = project.script('new-plugin', 'gravity-well');
    expect([status, output]).toEqual([0, jasmine.stringContaining('src/custom-plugins/gravity-well.ts')]);
    // A reserved word, and one of the game's kinds.
    for (const name of ['class', 'laser']) await scaffold(project.root, name);

    const folders = ['src/custom-plugins', 'spec/custom-plugins'];
    expect(project.read(LIST)).toContain('[gravityWellPlugin, classPlugin, laserPlugin]');
    expect(project.script('spec', folders[1]).output).toContain('3 specs, 0 failures');
    expect(project.typecheck(...folders)).toEqual({ status: 0, output: '' });
    expect(project.node('node_modules/eslint/bin/eslint.js', ...folders)).toEqual({ status: 0, output: '' });
    expect(project.node('node_modules/prettier/bin/prettier.cjs', '--check', ...folders).status).toBe(0);
  }, 300_000);

  it('refuses a bad or taken name with the reason, and writes nothing', async () => {
    await scaffold(project.root, 'mine-layer');
    const picture = () => [project.read(LIST), readdirSync(join(project.root, 'src'), { recursive: true })];
    const before = picture();
    const malformed = [
      '',
      'Big',
      'two words',
      '../up',
      'a/b',
      '3d',
      'end-',
      'a--b',
      "it's",
      'a.ts',
      'é',
      'a'.repeat(41),
    ];
    for (const name of malformed) {
      await expectAsync(scaffold(project.root, name))
        .withContext(name)
        .toBeRejectedWithError(/cannot name a plugin/);
    }
    for (const name of ['mine-layer', 'weapons', 'mirror-shield', 'index', 'host']) {
      await expectAsync(scaffold(project.root, name))
        .withContext(name)
        .toBeRejectedWithError(/is taken, by /);
    }
    expect(picture()).toEqual(before);
  });

  it('says how to call it, without a stack, if it is not given one name', () => {
    expect(project.script('new-plugin')).toEqual({
      status: 1,
      output: 'Give one name, such as: npm run new-plugin -- gravity-well\n',
    });
  });

  it('adds to a list that has been edited, and writes nothing if there is none', async () => {
    project.write(LIST, "import { a } from './a.js';\n\nexport const customPlugins = [\n  a, // Mine.\n];\n");
    await scaffold(project.root, 'b');
    expect(project.read(LIST)).toContain('  a, // Mine.\n  bPlugin,\n];');

    project.write(LIST, 'export {};\n');
    await expectAsync(scaffold(project.root, 'c')).toBeRejectedWithError(/has no list/);
    expect(readdirSync(join(project.root, 'src/custom-plugins'))).toEqual(['b.ts', 'index.ts']);
  });
});
