import { vec3, type Shape, type Vec3 } from 'kollision';
import type { SceneBody } from '../../../scene/index.js';
import type { Run } from '../bench/run.js';
import { MATERIAL_FIELDS, MOTION_FIELDS, NAME_FIELDS, RARE_FIELDS } from '../editor/body-fields.js';
import { changeSelected } from '../editor/commands.js';
import { nextShape, SHAPE_FIELDS } from '../editor/shape-fields.js';
import type { Lab } from '../lab.js';
import { factsOf } from './body-facts.js';
import { byId, section, setHidden, setText, showFacts, type Panel } from './dom.js';
import { createForm, type Commit } from './form.js';
import { createListForm } from './list-form.js';

function readable({ x, y, z }: Vec3): Vec3 {
  const rounded = (part: number): number => Number(Math.abs(part) >= 100 ? part.toFixed(4) : part.toPrecision(6));
  return vec3(rounded(x), rounded(y), rounded(z));
}

/** The body as the run has it now. */
function moved(run: Run, body: SceneBody): SceneBody | undefined {
  const placed = run.place(body.id);
  if (!placed) return undefined;
  const { position, orientation } = placed;
  return { ...body, orientation, position: readable(position), velocity: readable(run.velocity(body.id)) };
}

/** The selected body: what it will meet, and all that a scene can say of it. */
export function mountInspector(lab: Lab): Panel {
  const commit: Commit<SceneBody> = (change) => changeSelected(lab, change);
  const [motion, name, material, rare] = [MOTION_FIELDS, NAME_FIELDS, MATERIAL_FIELDS, RARE_FIELDS].map((fields) =>
    createForm(fields, commit),
  );
  const shapes = createListForm<Shape>(
    { noun: 'shape', fields: SHAPE_FIELDS, least: 1, describe: ({ type }) => type, next: nextShape },
    (change) => commit((body) => ({ ...body, shapes: change(body.shapes) })),
  );
  byId('body').append(
    section('Motion', true, motion.element),
    section('Properties', true, name.element, material.element),
    section('Shapes', true, shapes.element),
    section('More', false, rare.element),
  );
  const horizon = byId<HTMLInputElement>('horizon');
  horizon.addEventListener('input', () => lab.lookAhead(Number(horizon.value)));

  return () => {
    const { followed: run, selectedBody: body, editable, prediction } = lab;
    setHidden(byId('body'), !body);
    if (!body) return;
    const identity = `${lab.lesson.slug} ${body.id}`;
    for (const form of [name, material, rare]) form.show(body, identity);
    shapes.show(body.shapes, identity);
    setText(byId('horizon-value'), `${lab.horizon} s`);
    if (run) showFacts(byId('body-facts'), factsOf(run, body, prediction));
    const now = editable ? body : run && moved(run, body);
    if (editable || run) setHidden(motion.element, !now);
    if (now) motion.show(now, identity, !editable);
  };
}
