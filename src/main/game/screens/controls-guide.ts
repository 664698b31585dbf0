import { LAB, OVERLAY, type Binding } from '../input/bindings.js';
import type { Controls, Device } from '../input/controls.js';
import { directCode } from '../input/input-record.js';
import { legend, thumbLabels, touchActions, type LegendRow } from '../input/legend.js';
import type { Lesson } from '../play/lessons.js';
import { byId, element } from './dom.js';

function keysOf({ controls }: LegendRow): HTMLElement[] {
  return controls.map((name) => element('kbd', {}, name));
}

function lessonLine(
  { text, touch = text, rows: labels = [] }: Lesson,
  rows: LegendRow[],
  device: Device,
): (Node | string)[] {
  if (device === 'touch') return [touch];
  return [...rows.filter(({ label }) => labels.includes(label)).flatMap(keysOf), ' ', text];
}

/** Shows the controls as they are bound now: the list, the lesson, the keys on buttons, and the touch screen's labels. */
export class ControlsGuide {
  private drawn:
    { readonly bindings: readonly Binding[]; readonly device: Device; readonly lesson?: Lesson } | undefined;

  constructor(private readonly controls: Controls) {}

  update(planar: boolean, lesson: Lesson | undefined): void {
    const { bindings, device, names, actions, leftThumb, rightThumb } = this.controls;
    const same = bindings === this.drawn?.bindings && device === this.drawn.device;
    if (same && lesson === this.drawn?.lesson) return;
    this.drawn = { bindings, device, lesson };
    const rows = legend(this.controls, planar);
    byId('lesson').replaceChildren(...(lesson ? lessonLine(lesson, rows, device) : []));
    if (same) return;

    document.body.dataset.device = device;
    byId('pause-controls').replaceChildren(
      ...rows.flatMap((row) => [element('dt', {}, ...keysOf(row)), element('dd', {}, row.label)]),
    );
    for (const [id, action] of Object.entries({ 'overlay-key': OVERLAY, 'lab-key': LAB })) {
      const code = bindings.find((binding) => binding.id === action)?.codes.at(0);
      byId(id).textContent = code ? names.of(code) : '';
    }
    const [left, right] = thumbLabels(planar);
    leftThumb.label(left);
    rightThumb.label(right);
    byId('touch-buttons').replaceChildren(
      ...touchActions(actions).map(({ name, label }) => this.touchButton(name, label)),
    );
  }

  private touchButton(action: string, label: string): HTMLElement {
    const { buttons } = this.controls;
    const button = element('button', { type: 'button', tabindex: '-1' }, label);
    button.addEventListener('pointerdown', () => buttons.press(directCode(action)));
    for (const type of ['pointerup', 'pointercancel', 'pointerleave']) {
      button.addEventListener(type, () => buttons.release(directCode(action)));
    }
    return button;
  }
}
