import { EXPERIMENTS } from '../experiments/index.js';
import type { Experiment, Lesson } from '../experiments/lesson.js';
import type { Lab } from '../lab.js';
import { byId, element } from './dom.js';

function experimentsOf({ opened }: Lab): readonly Experiment[] {
  return opened ? [...EXPERIMENTS, { name: 'Your scene', lessons: [opened] }] : EXPERIMENTS;
}

function link({ slug }: Lesson, text: string, current: boolean): HTMLElement {
  return element('a', { href: `#${slug}`, ...(current && { 'aria-current': 'page' }) }, text);
}

/** Shows the lesson that the page's address names, or else the first. */
export function showAddressed(lab: Lab): void {
  const lessons = experimentsOf(lab).flatMap((experiment) => experiment.lessons);
  const lesson = lessons.find(({ slug }) => `#${slug}` === location.hash) ?? lessons[0];
  lab.show(lesson);
  if (lesson.playsAtOnce && !matchMedia('(prefers-reduced-motion: reduce)').matches) lab.player.play();
}

/** The tabs of the experiments and of their parts, which are plain links. */
export function mountNavigation(lab: Lab, keepsAddress: () => boolean): void {
  window.addEventListener('hashchange', () => showAddressed(lab));
  lab.shown.subscribe((lesson) => {
    const experiments = experimentsOf(lab);
    const tabs = experiments.map(({ name, lessons }, index) => {
      const text = index < EXPERIMENTS.length ? `${index + 1}. ${name}` : name;
      return link(lessons[0], text, lessons.includes(lesson));
    });
    const bar = byId('experiments');
    bar.replaceChildren(...tabs);
    const current = tabs.find((tab) => tab.hasAttribute('aria-current'));
    if (current) bar.scrollLeft = current.offsetLeft - (bar.clientWidth - current.offsetWidth) / 2;
    const parts = experiments.find(({ lessons }) => lessons.includes(lesson))?.lessons ?? [];
    byId('parts').hidden = parts.length < 2;
    byId('parts').replaceChildren(...parts.map((part) => link(part, part.title, part === lesson)));
    document.title = `${lesson.title} · Kollision Lab`;
    if (!keepsAddress()) history.replaceState(null, '', `#${lesson.slug}`);
  });
}
