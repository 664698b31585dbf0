import { vec3 } from 'kollision';
import { readNumber, readRows } from '../../../src/main/lab/editor/numbers.js';
import { short, triple } from '../../../src/main/lab/format.js';
import { fitLabel, wrap } from '../../../src/main/lab/view/label-layout.js';

describe('numbers that are typed into the Lab', () => {
  it('may have a decimal comma, a true minus and grouped thousands', () => {
    const typed = ['0,8', '1,5', ' −3 ', '0,125', '1.250', '1e-3', '1 250,5', '1,250.5', '1.250.000', '.5', '+2'];
    expect(typed.map(readNumber)).toEqual([0.8, 1.5, -3, 0.125, 1.25, 0.001, 1250.5, 1250.5, 1_250_000, 0.5, 2]);
  });

  it('are refused if they are none, or could be two', () => {
    expect(() => readNumber('1,250')).toThrowError(/could be 1.250 or 1250/);
    for (const text of ['1,5,2', '3 m', '0x10', 'Infinity'])
      expect(() => readNumber(text)).toThrowError(/not a number/);
    expect(() => readNumber('')).toThrowError(/needed/);
    expect(() => readNumber('1e999')).toThrowError(/too large/);
  });

  it('make rows, as typed or pasted from a file', () => {
    expect(readRows('0 0\r\n\n[1.5, -2],\n0,5; 3\n4,5\n1\t2', 2).join('|')).toBe('0,0|1.5,-2|0.5,3|4,5|1,2');
    expect(() => readRows('0 0\n1 2 3', 2)).toThrowError('line 2: 2 numbers are needed, not 3');
  });
});

describe('numbers that the Lab shows', () => {
  it('keep the decimals of a place far from the origin, and every digit before the point', () => {
    expect(triple(vec3(12347.77, 20000.65, -0.25))).toBe('12347.77, 20000.65, −0.25');
    expect(short(12347.77, 3)).toBe('12348');
  });
});

describe('labels in the Lab', () => {
  const pane = { x: 100, y: 0, width: 120, height: 200 };
  const label = { x: 190, y: 50, width: 70, height: 15 };

  it('are moved inside their pane, and off each other', () => {
    const first = fitLabel(label, pane, []);
    expect([first.x, first.y]).toEqual([147, 50]);
    expect(fitLabel(label, pane, [first]).y).toBe(34);
    expect(fitLabel({ ...label, x: 60, y: -9 }, pane, [])).toEqual({ ...label, x: 103, y: 3 });
  });

  it('are broken where they are wider than that', () => {
    expect(wrap('fictitious exit 1.00s', 15)).toEqual(['fictitious exit', '1.00s']);
  });
});
