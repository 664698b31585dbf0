const NAMES = new Map(
  Object.entries({
    Mouse0: 'Click',
    Mouse1: 'Middle click',
    Mouse2: 'Right click',
    ArrowUp: '↑',
    ArrowDown: '↓',
    ArrowLeft: '←',
    ArrowRight: '→',
    ShiftLeft: 'Shift',
    ShiftRight: 'Right Shift',
    ControlLeft: 'Ctrl',
    ControlRight: 'Right Ctrl',
    AltLeft: 'Alt',
    AltRight: 'Right Alt',
    Escape: 'Esc',
  }),
);

/** In the order of the standard gamepad layout. */
const PAD_NAMES = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3', '↑', '↓', '←', '→'];

interface LayoutNavigator {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

/** What is printed on the physical keys: `KeyW` is Z on an AZERTY keyboard. */
export class KeyNames {
  private readonly printed = new Map<string, string>();

  constructor(private readonly onChange: () => void) {}

  /** Only Chromium tells the layout. Elsewhere names are learnt as keys are pressed. */
  async askBrowser(): Promise<void> {
    const layout = await (navigator as LayoutNavigator).keyboard?.getLayoutMap().catch(() => undefined);
    for (const [code, key] of layout ?? []) this.learn(code, key);
  }

  learn(code: string, key: string): void {
    // The digit row is known by its digits on every layout, whatever it types.
    if (!/^\S$/u.test(key) || /^(Digit|Numpad)/.test(code) || this.of(code) === key.toUpperCase()) return;
    this.printed.set(code, key.toUpperCase());
    this.onChange();
  }

  of(code: string): string {
    return NAMES.get(code) ?? this.printed.get(code) ?? code.replace(/^(Key|Digit)/, '').replace(/^Numpad/, 'Num ');
  }
}

export function padButtonName(button: number): string {
  return PAD_NAMES[button] ?? `Button ${button}`;
}
