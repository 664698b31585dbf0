import { readdirSync } from 'node:fs';
import { World } from '../../src/engine.js';
import { BAD_FILES, SCENES } from './cases.js';
import { play } from './play.js';
import { acceptanceSpecs } from './suite.js';

describe('the acceptance cases, in Node,', () => {
  acceptanceSpecs((scene) => play(new World(), scene));

  it('are all listed', () => {
    const names = (folder: string) => readdirSync(`spec/acceptance/${folder}`).map((file) => file.replace('.json', ''));
    expect(names('scenes')).toEqual(jasmine.arrayWithExactContents(SCENES));
    expect(names('bad')).toEqual(jasmine.arrayWithExactContents(BAD_FILES));
    expect(names('expected')).toEqual(jasmine.arrayWithExactContents([...SCENES, ...BAD_FILES]));
  });
});
