import { readAddress } from '../../../src/main/game/address.js';

const read = (search: string) => readAddress(search, ['mines', 'portals']);

describe('the game’s address', () => {
  it('asks for nothing by default', () => {
    expect(read('')).toEqual({
      mode: 'arena',
      demo: false,
      seed: undefined,
      plugins: [],
      renderer: 'auto',
      complaints: [],
    });
  });

  it('gives mode, demo, seed, plugins and renderer', () => {
    expect(read('?demo&mode=Deep&seed=0&plugins=portals,+mines,mines,&renderer=canvas')).toEqual({
      mode: 'deep',
      demo: true,
      seed: 0,
      plugins: ['mines', 'portals'],
      renderer: 'canvas',
      complaints: [],
    });
  });

  it('takes plugins from the fixed list only, and says what it ignored', () => {
    const { plugins, complaints } = read('?plugins=mines,../other.js,constructor');
    expect(plugins).toEqual(['mines']);
    expect(complaints).toEqual([
      'Ignored “plugins=../other.js” in the address: give mines or portals.',
      'Ignored “plugins=constructor” in the address: give mines or portals.',
    ]);
  });

  it('starts the demo only if that is meant', () => {
    const demos = ['?demo', '?demo=1', '?demo=True', '?demo=false', '?demo=0', '?demo=maybe'].map(read);
    expect(demos.map(({ demo }) => demo)).toEqual([true, true, true, false, false, false]);
    expect(demos.map(({ complaints }) => complaints.length)).toEqual([0, 0, 0, 0, 0, 1]);
  });

  it('names a misspelt key, and passes over those of other sites', () => {
    expect(read('?plugin=mines&Seed=2&utm_source=x&ref=y').complaints).toEqual([
      'Ignored “plugin=mines” in the address: give “plugins” as its name.',
      'Ignored “Seed=2” in the address: give “seed” as its name.',
    ]);
  });

  it('ignores a seed that is no whole number, and a mode that does not exist', () => {
    for (const seed of ['', 'x', '1.5', '1e3', '0x10', '9007199254740993']) {
      expect(read(`?seed=${seed}`).seed)
        .withContext(seed)
        .toBeUndefined();
      expect(read(`?seed=${seed}`).complaints).toEqual([jasmine.stringContaining('whole number')]);
    }
    expect(read('?mode=flat').mode).toBe('arena');
    expect(read('?mode=flat').complaints).toEqual([jasmine.stringContaining('arena or deep or caverns')]);
  });
});
