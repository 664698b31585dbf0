import type { Shape } from 'kollision';
import type { Scene } from '../../../scene/index.js';
import type { Pixel } from '../../renderer/camera.js';
import { editBody } from '../editor/edit.js';
import { withoutPoint } from '../editor/points.js';
import type { Lab } from '../lab.js';
import { dragged, handleAt, type Handle } from './handles.js';
import { bodyAt } from './picking.js';
import { CROWD, type Pane, type StageView } from './stage-view.js';

interface Gesture {
  readonly pane: Pane;
  readonly from: Pixel;
  readonly orbits: boolean;
  /** What was pressed on. It is dragged only at the scene's start. */
  readonly grabbed: Handle | undefined;
  moved: boolean;
}

const CLICK_PIXELS = 4;
const ZOOM_PER_PIXEL = 0.0015;
const PIXELS_PER_LINE = 33;

/** Whether finding what is under the pointer is cheap enough for each of its moves. */
function isLight({ bodies }: Scene): boolean {
  const weigh = (sum: number, shape: Shape): number => sum + (shape.type === 'mesh' ? shape.triangles.length : 1);
  return bodies.length <= CROWD && bodies.reduce((sum, { shapes }) => shapes.reduce(weigh, sum), 0) <= CROWD;
}

/** Mouse, pen and touch on the stage: select, drag, pan, zoom and orbit. */
export function followPointer(canvas: HTMLElement, lab: Lab, view: StageView): void {
  const fingers = new Map<number, Pixel>();
  let gesture: Gesture | undefined;

  const pixelOf = ({ clientX, clientY }: MouseEvent): Pixel => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  function grab(pane: Pane, pixel: Pixel, slack: number): Handle | undefined {
    const handle = handleAt(view.handles(pane, lab.scene), pane.camera, pixel, 8 + slack);
    const run = lab.runs.find(({ mode }) => mode === pane.mode);
    const placed = handle || !run ? undefined : bodyAt(run.bodies(), pane.camera, pixel, slack);
    return placed ? { type: 'position', body: placed.body, point: placed.position } : handle;
  }

  function pinch(pane: Pane, anchor: Pixel, from: Pixel, to: Pixel): void {
    const [before, after] = [from, to].map(({ x, y }) => Math.max(1, Math.hypot(x - anchor.x, y - anchor.y)));
    view.steer((rig) => {
      rig.pan(pane.camera, (to.x - from.x) / 2, (to.y - from.y) / 2);
      rig.zoom(pane.camera, after / before, (anchor.x + to.x) / 2, (anchor.y + to.y) / 2);
    });
  }

  function drag(current: Gesture, last: Pixel, pixel: Pixel): void {
    const { pane, from, orbits, grabbed } = current;
    const { camera } = pane;
    if (orbits) return view.steer((rig) => rig.orbit(pixel.x - last.x, pixel.y - last.y));
    if (!grabbed || !lab.editable) return view.steer((rig) => rig.pan(camera, pixel.x - last.x, pixel.y - last.y));
    const { scene } = lab;
    const change = dragged(grabbed, [from, pixel], {
      camera,
      planar: scene.planar ?? false,
      arrowSeconds: view.arrowSeconds,
    });
    view.follows = false;
    if (change) lab.attempt(() => lab.revise(editBody(scene, grabbed.body.id, change), current));
  }

  canvas.addEventListener('pointerdown', (event) => {
    // What was typed belongs to the body that is selected now, and the keys to the stage from here on.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const pixel = pixelOf(event);
    fingers.set(event.pointerId, pixel);
    canvas.setPointerCapture(event.pointerId);
    if (gesture && fingers.size > 1) return void (gesture = { ...gesture, grabbed: undefined, moved: true });
    const pane = view.paneAt(pixel);
    const orbits = event.button !== 0 || event.shiftKey;
    const grabbed = orbits ? undefined : grab(pane, pixel, event.pointerType === 'touch' ? 14 : 4);
    gesture = { pane, from: pixel, orbits, grabbed, moved: false };
  });

  canvas.addEventListener('pointermove', (event) => {
    const pixel = pixelOf(event);
    const last = fingers.get(event.pointerId);
    if (!gesture || !last) {
      const over = isLight(lab.scene) && grab(view.paneAt(pixel), pixel, 4);
      canvas.style.cursor = over ? (lab.editable ? 'grab' : 'pointer') : 'default';
      return;
    }
    gesture.moved ||= Math.hypot(pixel.x - gesture.from.x, pixel.y - gesture.from.y) > CLICK_PIXELS;
    if (!gesture.moved) return;
    fingers.set(event.pointerId, pixel);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) pinch(gesture.pane, other, last, pixel);
    else drag(gesture, last, pixel);
  });

  function release({ pointerId, type }: PointerEvent): void {
    if (!fingers.delete(pointerId) || fingers.size > 0) return;
    if (type === 'pointerup' && gesture && !gesture.moved && !gesture.orbits) {
      if (gesture.grabbed) lab.follow(gesture.pane.mode);
      lab.select(gesture.grabbed?.body.id);
    }
    gesture = undefined;
  }
  canvas.addEventListener('pointerup', release);
  canvas.addEventListener('pointercancel', release);

  canvas.addEventListener('dblclick', (event) => {
    const pixel = pixelOf(event);
    const handle = grab(view.paneAt(pixel), pixel, 4);
    if (handle?.type !== 'point') return;
    const { body, shape, index } = handle;
    const shapes = body.shapes.with(shape, withoutPoint(body.shapes[shape], index));
    lab.attempt(() => lab.revise(editBody(lab.scene, body.id, { shapes })));
  });

  // One finger scrolls the page up and down, unless it holds something.
  const keepTouch = (event: TouchEvent): void => {
    if (event.cancelable && (event.touches.length > 1 || (gesture?.grabbed && lab.editable))) event.preventDefault();
  };
  canvas.addEventListener('touchmove', keepTouch, { passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const pixel = pixelOf(event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    view.steer((rig) => rig.zoom(view.paneAt(pixel).camera, Math.exp(-pixels * ZOOM_PER_PIXEL), pixel.x, pixel.y));
  };
  canvas.addEventListener('wheel', zoom, { passive: false });
}
