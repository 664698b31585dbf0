import { clamp, LIMITS, quat, vec, type Vec3 } from 'kollision';
import GUI, { type Controller } from 'lil-gui';
import { DEFAULT_KIND, type Scene, type SceneBody } from '../../../scene/index.js';
import { editBody, type BodyChange } from '../editor/edit.js';
import type { Run } from '../bench/run.js';
import { short } from '../format.js';
import type { Lab } from '../lab.js';
import { fromAngles, toAngles } from '../editor/angles.js';
import { byId, element, showFacts, type Panel } from './dom.js';

type State = Required<BodyChange>;

interface Field {
  readonly label: string;
  readonly folder: 'Position' | 'Velocity' | 'Turn and mass';
  readonly limits: readonly [number, number];
  read(state: State): number;
  change(state: State, value: number): BodyChange;
}

/** Past this a menu is of no use, and the id is typed. */
const MAX_MENU = 1000;
const AXES: readonly (keyof Vec3)[] = ['x', 'y', 'z'];

const vectorFields = (key: 'position' | 'velocity', folder: Field['folder'], limit: number): Field[] =>
  AXES.map((axis) => ({
    label: `${folder} ${axis}`,
    folder,
    limits: [-limit, limit],
    read: (state) => state[key][axis],
    change: (state, value) => ({ [key]: { ...state[key], [axis]: value } }),
  }));

const plainField = (key: 'mass' | 'restitution', label: string, limits: Field['limits']): Field => ({
  label,
  folder: 'Turn and mass',
  limits,
  read: (state) => state[key],
  change: (_, value) => ({ [key]: value }),
});

const FIELDS: readonly Field[] = [
  ...vectorFields('position', 'Position', LIMITS.coordinate),
  ...vectorFields('velocity', 'Velocity', LIMITS.speed),
  ...AXES.map((axis): Field => ({
    label: `About ${axis} (°)`,
    folder: 'Turn and mass',
    limits: [-360, 360],
    read: ({ orientation }) => Number(toAngles(orientation)[axis].toFixed(6)),
    change: ({ orientation }, value) => ({ orientation: fromAngles({ ...toAngles(orientation), [axis]: value }) }),
  })),
  plainField('mass', 'Mass', [LIMITS.minMass, LIMITS.maxMass]),
  plainField('restitution', 'Restitution', [0, 1]),
];

function stateOf(body: SceneBody): State {
  const { position, velocity = vec.zero, orientation = quat.identity, mass = 1, restitution = 1 } = body;
  return { position, velocity, orientation: quat.normalize(orientation), mass, restitution };
}

function factsOf(lab: Lab, run: Run, body: SceneBody): Record<string, string> {
  const { id, kind = DEFAULT_KIND, shapes, immovable, attachedTo } = body;
  const types = [...new Set(shapes.map(({ type }) => type))];
  const counts = types.map((type) => `${shapes.filter((shape) => shape.type === type).length} × ${type}`);
  const hits = (lab.prediction?.hits ?? []).map(({ time, other }) => `${other ?? 'the bounds'} at ${short(time)} s`);
  return {
    Kind: immovable ? `${kind}, immovable` : kind,
    Shapes: counts.join(', '),
    ...(attachedTo !== undefined && { 'Fixed to': attachedTo }),
    ...(run.place(id)
      ? { Speed: `${short(vec.length(run.velocity(id)))} m/s`, 'Will meet': hits.join('\n') || 'nothing' }
      : { State: 'removed' }),
  };
}

/** The selected body: its numbers, which can be typed over at the scene's start, and what it will meet. */
export function mountInspector(lab: Lab): Panel {
  const gui = new GUI({ container: byId('inspector'), title: 'Inspector' });
  const choice = { body: '', horizon: lab.horizon };
  const facts = element('dl', { class: 'facts', 'aria-label': 'Selected body' });
  const selectedBody = (): SceneBody | undefined => lab.scene.bodies.find(({ id }) => id === lab.selected);

  const horizon = gui.add(choice, 'horizon', 0.1, 20, 0.1).name('Look ahead (s)');
  horizon.onChange(() => lab.lookAhead(choice.horizon));
  gui.$children.append(facts);
  const folders: Record<Field['folder'], GUI> = {
    Position: gui.addFolder('Position'),
    Velocity: gui.addFolder('Velocity'),
    'Turn and mass': gui.addFolder('Turn and mass').close(),
  };

  let gesture = {};
  const controllers = FIELDS.map((field) => {
    const controller = folders[field.folder].add({ value: 0 }, 'value').name(field.label);
    controller.onChange((value: number) => {
      const body = selectedBody();
      if (body)
        lab.edit(editBody(lab.scene, body.id, field.change(stateOf(body), clamp(value, ...field.limits))), gesture);
    });
    return controller.onFinishChange(() => (gesture = {}));
  });

  let picker: Controller | undefined;
  let ids: readonly string[] = [];
  let listed: Scene | undefined;
  function refreshPicker(): void {
    const { scene } = lab;
    const same =
      scene === listed || (scene.bodies.length === ids.length && scene.bodies.every(({ id }, i) => id === ids[i]));
    listed = scene;
    if (!picker || !same) {
      ids = scene.bodies.map(({ id }) => id);
      picker?.destroy();
      picker =
        ids.length > MAX_MENU
          ? gui.add(choice, 'body').name('Body’s id')
          : gui.add(choice, 'body', ['', ...ids]).name('Body');
      picker.onChange(() => lab.select(ids.includes(choice.body) ? choice.body : undefined));
      gui.$children.prepend(picker.domElement);
    }
    if (picker.domElement.contains(document.activeElement) && lab.selected === undefined) return;
    choice.body = lab.selected ?? '';
    picker.updateDisplay();
  }

  return () => {
    refreshPicker();
    const body = lab.selected === undefined ? undefined : selectedBody();
    const { followed: run, editable } = lab;
    horizon.show(Boolean(body));
    if (!body) showFacts(facts, { Tip: 'click a body' });
    if (!body) for (const folder of gui.folders) folder.hide();
    if (!body || !run) return;
    showFacts(facts, factsOf(lab, run, body));
    const placed = run.place(body.id);
    const state = stateOf(editable ? body : { ...body, ...placed, velocity: run.velocity(body.id) });
    for (const folder of gui.folders) folder.show(Boolean(placed));
    for (const [index, controller] of controllers.entries()) {
      const value = FIELDS[index].read(state);
      Object.assign(controller.object, { value: editable ? value : Number(value.toPrecision(7)) });
      controller.enable(editable).updateDisplay();
    }
  };
}
