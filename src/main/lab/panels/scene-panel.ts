import { DEFAULT_KIND, type SceneRule } from '../../../scene/index.js';
import { changed } from '../editor/edit.js';
import { nextRule, RULE_FIELDS, SCENE_FIELDS } from '../editor/scene-fields.js';
import type { Lab } from '../lab.js';
import { byId, section, type Panel } from './dom.js';
import { createForm } from './form.js';
import { createListForm } from './list-form.js';

const NO_RULES: readonly SceneRule[] = [];

/** The scene's own settings, and its rules. */
export function mountScenePanel(lab: Lab): Panel {
  const settings = createForm(SCENE_FIELDS, (change) => lab.revise(change(lab.scene)));
  const rules = createListForm<SceneRule>(
    {
      noun: 'rule',
      fields: RULE_FIELDS,
      least: 0,
      describe: ({ between: [a, b] }) => `${a} · ${b ?? 'the bounds'}`,
      next: () => nextRule(lab.scene, [...new Set(lab.scene.bodies.map(({ kind = DEFAULT_KIND }) => kind))]),
    },
    (change) => {
      const all = change(lab.scene.rules ?? NO_RULES);
      lab.revise(changed(lab.scene, { rules: all.length > 0 ? all : undefined }));
    },
  );
  byId('scene-panel').append(section('Scene', false, settings.element), section('Rules', false, rules.element));
  return () => {
    settings.show(lab.scene, lab.lesson);
    rules.show(lab.scene.rules ?? NO_RULES, lab.lesson);
  };
}
