import { IdTable } from '../../../../src/main/runtime/world/id-table.js';

describe('a table by id', () => {
  it('keeps ids apart across its pages, and through deleting and adding', () => {
    const ids = [-1, 0, 255, 256, 511, 2 ** 32, 2 ** 40 + 255];
    const table = new IdTable<string>();
    for (const id of ids) table.add(id, `body ${id}`);
    expect(ids.map((id) => table.get(id))).toEqual(ids.map((id) => `body ${id}`));

    for (const id of [0, 0, 7, 256, 511]) table.delete(id);
    table.add(300, 'again');
    expect([...ids, 300].filter((id) => table.has(id))).toEqual([-1, 255, 2 ** 32, 2 ** 40 + 255, 300]);
  });
});
