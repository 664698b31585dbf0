import type { Scene } from '../../../scene/index.js';
import type { Lab } from '../lab.js';
import { byId, element, keepChildren, setHidden, setText, type Panel } from './dom.js';

/** Past this a menu is of no use, and the id is typed. */
const MAX_MENU = 1000;

/** Selects a body by its id. */
export function mountBodyPicker(lab: Lab): Panel {
  const menu = byId<HTMLSelectElement>('body-menu');
  const typed = byId<HTMLInputElement>('body-id');
  let listed: Scene | undefined;
  let shown: string | undefined;

  menu.addEventListener('change', () => lab.select(listed?.bodies[menu.selectedIndex - 1]?.id));
  typed.addEventListener('change', () => {
    const name = lab.scene.bodies.find(({ id }) => id === typed.value || id === typed.value.trim())?.id;
    shown = name;
    lab.select(name);
    if (name !== undefined) typed.blur();
    else if (typed.value !== '') lab.refuse(`No body has the id “${typed.value}”.`);
  });

  return () => {
    const { scene, selected } = lab;
    if (scene === listed && selected === shown) return;
    const many = scene.bodies.length > MAX_MENU;
    const ids = many ? [] : scene.bodies.map(({ id }) => id);
    setHidden(menu, many);
    setHidden(typed, !many);
    for (const [index, entry] of keepChildren(menu, ids.length + 1, () => element('option')).entries()) {
      setText(entry, ids[index - 1] ?? 'No body');
    }
    menu.selectedIndex = selected === undefined ? 0 : ids.indexOf(selected) + 1;
    typed.value = selected ?? '';
    [listed, shown] = [scene, selected];
  };
}
