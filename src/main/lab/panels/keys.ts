const TEXT = 'textarea, input:not([type=range], [type=checkbox])';
const TAKES_SPACE = 'button, select, summary, [type=checkbox]';

/** As `aria-keyshortcuts` spells it. The Command key counts as Control. */
function shortcutOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const control = ctrlKey || metaKey;
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key;
  return [control && 'Control', altKey && 'Alt', control && shiftKey && 'Shift', name].filter(Boolean).join('+');
}

/**
 * Presses the button whose `aria-keyshortcuts` names a key, unless text is being typed. A control keeps Space only if
 * the keyboard led to it: one that was clicked has the focus by accident.
 */
export function mountKeys(): void {
  let tabbing = false;
  window.addEventListener('pointerdown', () => (tabbing = false), { capture: true });
  window.addEventListener('keyup', ({ key }) => (tabbing ||= key === 'Tab'));
  window.addEventListener('keydown', (event) => {
    tabbing ||= event.key === 'Tab';
    const shortcut = shortcutOf(event);
    const focused = event.target instanceof HTMLElement ? event.target : document.body;
    if (focused.matches(TEXT) || (shortcut === 'Space' && tabbing && focused.matches(TAKES_SPACE))) return;
    const button = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')].find((one) =>
      one.getAttribute('aria-keyshortcuts')?.split(' ').includes(shortcut),
    );
    if (!button) return;
    event.preventDefault();
    // Or the release of Space would press it all the same.
    if (shortcut === 'Space' && focused.matches(TAKES_SPACE)) focused.blur();
    button.click();
  });
}
