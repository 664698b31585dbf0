import { LAB, OVERLAY, type Binding } from '../input/bindings.js';
import type { Controls, Device } from '../input/controls.js';
import { directCode } from '../input/input-record.js';
import { legend, thumbLabels, touchActions } from '../input/legend.js';
import { byId, element } from './dom.js';

/** Shows the controls as they are bound now: the lists, the keys on buttons, and the touch screen's labels. */
export class ControlsGuide {
  private drawn: { readonly bindings: readonly Binding[]; readonly device: Device } | undefined;

  constructor(private readonly controls: Controls) {}

  update(planar: boolean): void {
    const { bindings, device, names, actions, leftThumb, rightThumb } = this.controls;
    if (bindings === this.drawn?.bindings && device === this.drawn.device) return;
    this.drawn = { bindings, device };
    document.body.dataset.device = device;

    const rows = legend(this.controls, planar);
    for (const list of ['hud-controls', 'pause-controls']) {
      byId(list).replaceChildren(
        ...rows.flatMap(({ controls, label }) => [
          element('dt', {}, ...controls.map((name) => element('kbd', {}, name))),
          element('dd', {}, label),
        ]),
      );
    }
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
