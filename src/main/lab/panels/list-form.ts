import type { Field } from '../editor/fields.js';
import { messageOf } from '../format.js';
import { element, keepChildren, setHidden, setText } from './dom.js';
import { createForm, type Commit, type Form } from './form.js';

export interface ListOptions<Item> {
  /** What one item is called, such as `shape`. */
  readonly noun: string;
  readonly fields: readonly Field<Item>[];
  /** How many have to stay. */
  readonly least: number;
  describe(item: Item): string;
  /** Throws the reason if there can be no more. */
  next(items: readonly Item[]): Item;
}

/** A menu of a list's items, a form for the chosen one, and buttons to add and remove one. */
export function createListForm<Item>(
  options: ListOptions<Item>,
  commit: Commit<readonly Item[]>,
): Form<readonly Item[]> {
  const { noun, fields, least, describe, next } = options;
  const menu = element('select', { 'aria-label': `Chosen ${noun}` });
  const refusal = element('p', { class: 'refusal', role: 'alert' });
  let [items, owner, chosen]: [readonly Item[], unknown, number] = [[], undefined, 0];
  const form = createForm(fields, (change) => commit((all) => all.with(chosen, change(all[chosen]))));

  function button(
    text: string,
    change: (all: readonly Item[]) => readonly Item[],
    place: () => number,
  ): HTMLButtonElement {
    const made = element('button', { type: 'button', 'aria-label': `${text} a ${noun}` }, text);
    made.addEventListener('click', () => {
      try {
        commit(change);
        choose(place());
      } catch (error) {
        setText(refusal, `Not changed: ${messageOf(error)}`);
      }
    });
    return made;
  }
  const add = button(
    'Add',
    (all) => [...all, next(all)],
    () => items.length - 1,
  );
  const remove = button(
    'Remove',
    (all) => all.toSpliced(chosen, 1),
    () => chosen,
  );

  let identity = {};
  function refresh(): void {
    chosen = Math.max(0, Math.min(chosen, items.length - 1));
    menu.selectedIndex = chosen;
    menu.disabled = items.length === 0;
    remove.disabled = items.length <= least;
    setHidden(form.element, items.length === 0);
    if (items.length > 0) form.show(items[chosen], identity);
  }
  function choose(index: number): void {
    [chosen, identity] = [index, {}];
    setText(refusal, '');
    refresh();
  }
  menu.addEventListener('change', () => choose(menu.selectedIndex));

  return {
    element: element('div', {}, element('div', { class: 'toolbar' }, menu, add, remove), refusal, form.element),
    show(shown, of) {
      if (shown === items && of === owner) return;
      items = shown;
      const entries = keepChildren(menu, items.length, () => element('option'));
      for (const [index, entry] of entries.entries()) setText(entry, `${index}: ${describe(items[index])}`);
      if (of === owner) return refresh();
      owner = of;
      choose(0);
    },
  };
}
