import type { MenuMove } from '../input/menu-moves.js';
import { byId } from './dom.js';
import { chooseFocused, focusables, moveFocus } from './menu-focus.js';

export type Panel = 'records' | 'settings';
export type ScreenName = Panel | 'title' | 'pause' | 'shop' | 'over';

/** These open in the heat of play, and ignore input at first so that a last shot does not press a button. */
const SUDDEN: readonly ScreenName[] = ['shop', 'over'];
const SETTLE_MS = 500;

/** Shows one screen at a time, and looks after its focus. */
export class Screens {
  private current: ScreenName | undefined;
  /** What had the focus when a panel opened over its screen. */
  private opener: Element | null = null;
  private settling: ReturnType<typeof setTimeout> | undefined;

  show(name: ScreenName | undefined): void {
    const before = this.current;
    if (name === before) return;
    this.current = name;
    clearTimeout(this.settling);
    if (name === 'records' || name === 'settings') this.opener = document.activeElement;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (before) byId(before).hidden = true;
    document.body.toggleAttribute('data-covered', name !== undefined);
    if (!name) return;

    const screen = byId(name);
    const open = (): void => {
      screen.inert = false;
      const controls = focusables([screen]);
      const first =
        controls.find((control) => control === this.opener) ?? controls.find(({ dataset }) => 'first' in dataset);
      (first ?? controls.at(0))?.focus({ preventScroll: true });
      if (first === this.opener) this.opener = null;
    };
    screen.hidden = false;
    screen.inert = !before && SUDDEN.includes(name);
    if (screen.inert) this.settling = setTimeout(open, SETTLE_MS);
    else open();
  }

  move(move: Exclude<MenuMove, 'back'>): void {
    if (move === 'choose') chooseFocused();
    else moveFocus(focusables([byId(this.current ?? 'playback'), byId('messages')]), move);
  }
}
