import type { HudEntry } from 'kollision';
import { byId, element, formatNumber, setAttribute, setText } from './dom.js';
import { icon } from './icons.js';

const NOTICE_MS = 5000;
/** Entries with this prefix are the weapons' tiles. */
const WEAPON = 'weapons/';

interface Shown {
  readonly root: HTMLElement;
  entry: HudEntry | undefined;
}

function draw(root: HTMLElement, entry: HudEntry): void {
  const [label, bar, text] = root.children as Iterable<HTMLElement>;
  const area = byId(`hud-${entry.area ?? 'top-left'}`);
  if (root.parentElement !== area) area.append(root);
  setAttribute(root, 'data-type', entry.type);
  setAttribute(root, 'data-state', entry.state ?? '');
  root.style.order = String(Math.round(entry.order ?? 0));
  root.style.setProperty('--color', entry.color === undefined ? '' : `#${entry.color.toString(16).padStart(6, '0')}`);
  setText(label, entry.label ?? '');
  if (entry.type === 'text') return setText(text, entry.text);
  setText(text, entry.text ?? formatNumber(Math.ceil(entry.value)));
  bar.style.setProperty('--share', String(Math.min(Math.max(entry.value / entry.max || 0, 0), 1)));
}

/** Draws the plugins' HUD entries, whichever plugins they are. */
export class Hud {
  private readonly shown = new Map<string, Shown>();

  constructor(private readonly chooseWeapon: (key: string) => void) {}

  update(entries: ReadonlyMap<string, HudEntry>): void {
    for (const [key, { root }] of this.shown) {
      if (entries.has(key)) continue;
      root.remove();
      this.shown.delete(key);
    }
    for (const [key, entry] of entries) {
      const shown = this.shown.get(key) ?? this.add(key);
      if (shown.entry !== entry) draw(shown.root, (shown.entry = entry));
    }
  }

  private add(key: string): Shown {
    const root = element('div', { class: 'entry', 'data-key': key }, element('span'), element('i'), element('b'));
    if (key.startsWith(WEAPON)) {
      const weapon = key.slice(WEAPON.length);
      root.classList.add('tile');
      root.append(icon(weapon));
      root.addEventListener('pointerdown', () => this.chooseWeapon(weapon));
    }
    const shown = { root, entry: undefined };
    this.shown.set(key, shown);
    return shown;
  }
}

/** News that goes away by itself, or gives way to the next. */
export function showNotice(heading: string, text: string): void {
  const notice = element('p', {}, element('strong', {}, heading), ` ${text}`);
  byId('notices').replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}
