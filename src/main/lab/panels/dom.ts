import { element, setText } from '../../game/screens/dom.js';

export { byId, download, element, setAttribute, setHidden, setText } from '../../game/screens/dom.js';

/** A part of the page. It is called to bring itself up to date. */
export type Panel = () => void;

/** Gives a parent exactly so many children, keeping those that it has, and so their focus. */
export function keepChildren<Child extends Element>(
  parent: Element,
  count: number,
  make: (index: number) => Child,
): Child[] {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children] as Child[];
}

/** Fills a description list. */
export function showFacts(list: Element, facts: Readonly<Record<string, string>>): void {
  const texts = Object.entries(facts).flat();
  const cells = keepChildren(list, texts.length, (index) => element(index % 2 === 0 ? 'dt' : 'dd'));
  for (const [index, cell] of cells.entries()) setText(cell, texts[index]);
}

/** A heading that folds its content away. */
export function section(title: string, open: boolean, ...content: Node[]): HTMLElement {
  return element('details', open ? { open: '' } : {}, element('summary', {}, title), ...content);
}
