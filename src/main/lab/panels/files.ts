import { fileText, readScene, SCENE_LIMITS, writeScene } from '../../../scene/index.js';
import { OwnScene } from '../drafts/own-scene.js';
import { starterScene } from '../editor/starter.js';
import { EXPERIMENTS } from '../experiments/index.js';
import { messageOf } from '../format.js';
import type { Lab } from '../lab.js';
import { byId, download, setHidden } from './dom.js';

const MAX_NAME = 60;

/** A scene that cannot be used is reported, and the open one is kept. */
async function openFile(lab: Lab, file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    await lab.open(readScene(await fileText(file, SCENE_LIMITS.fileBytes)), file.name);
  } catch (error) {
    lab.report({ title: `${file.name} cannot be opened:`, text: messageOf(error) });
  }
}

function closeScene(lab: Lab): void {
  const { lesson } = lab;
  if (!(lesson instanceof OwnScene)) return;
  if (lesson.unsaved && !confirm(`“${lesson.title}” has edits that are in no file. Close it and lose them?`)) return;
  lab.close(lesson, EXPERIMENTS[0].lessons[0]);
}

export function fileNameFor(title: string): string {
  const words = title
    .replace(/\.jsonc?$/i, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['scene'];
  return `${[...words.join('-')].slice(0, MAX_NAME).join('')}.json`;
}

/** Starting a scene, opening one by picker and by drop, saving and closing. */
export function mountFiles(lab: Lab): void {
  const picker = byId<HTMLInputElement>('file');
  byId('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    void openFile(lab, picker.files?.[0]);
    // Or picking the same file again, once it is mended, would not count as a change.
    picker.value = '';
  });
  byId('save').addEventListener('click', () => download(fileNameFor(lab.lesson.title), writeScene(lab.save())));
  byId('new').addEventListener('click', () => void lab.open(starterScene(), 'New scene'));
  byId('close').addEventListener('click', () => closeScene(lab));
  lab.shown.subscribe((lesson) => setHidden(byId('close'), !(lesson instanceof OwnScene)));
  window.addEventListener('beforeunload', (event) => {
    if (lab.own.atRisk) event.preventDefault();
  });

  const cover = byId('drop');
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  window.addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    cover.hidden = false;
  });
  window.addEventListener('dragleave', (event) => (cover.hidden ||= event.relatedTarget === null));
  window.addEventListener('drop', (event) => {
    cover.hidden = true;
    if (!hasFiles(event)) return;
    event.preventDefault();
    void openFile(lab, event.dataTransfer?.files[0]);
  });
}
