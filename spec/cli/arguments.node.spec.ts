import { parseCommand, UsageError } from '../../src/cli/arguments.js';

const parse = (line: string) => parseCommand(line.split(' ').filter(Boolean));

describe("the command's arguments", () => {
  it('take flags anywhere, and files of any name after --', () => {
    expect(parse('simulate a.json --step-rate=0.5 - --mode Discrete -- --b.json')).toEqual({
      name: 'simulate',
      files: ['a.json', '-', '--b.json'],
      overrides: { stepRate: 0.5, mode: 'discrete' },
    });
  });

  it('put help before all else', () => {
    for (const line of ['-h', 'help', 'simulate --nonsense --help']) expect(parse(line)).toEqual({ name: 'help' });
  });

  const MISTAKES: Record<string, RegExp> = {
    '': /give a command/,
    'simulat a': /did you mean "simulate"/,
    simulate: /at least one scene file/,
    'simulate --steprate 1 a': /Unknown option '--steprate'/,
    'simulate a --step-rate': /--step-rate.*missing/,
    'simulate --step-rate 0 a': /got "0"/,
    'simulate --step-rate Infinity a': /got "Infinity"/,
    'simulate --step-rate a.json': /got "a.json"/,
    'simulate --mode discreet a': /did you mean "discrete"/,
  };
  for (const [line, message] of Object.entries(MISTAKES)) {
    it(`are refused in "${line}"`, () => expect(() => parse(line)).toThrowError(UsageError, message));
  }
});
