import { fileText, readScene, SCENE_LIMITS, writeScene } from '../../../scene/index.js';
import { messageOf } from '../format.js';
import { receiveScene } from '../../hand-over/index.js';
import type { Lab } from '../lab.js';
import { byId, download } from './dom.js';

const MAX_NAME = 60;

/** A scene that cannot be used is reported, and the open one is kept. */
async function open(lab: Lab, name: string, read: () => Promise<string>): Promise<void> {
  try {
    await lab.open(readScene(await read()), name);
  } catch (error) {
    lab.report({ title: `${name} cannot be opened:`, text: messageOf(error) });
  }
}

function openFile(lab: Lab, file: File | undefined): void {
  if (!file) return;
  void open(lab, file.name, () => fileText(file, SCENE_LIMITS.fileBytes));
}

export function openFromGame(lab: Lab): Promise<void> {
  return open(lab, 'The game’s moment', async () => (await receiveScene()).text);
}

export function fileNameFor(title: string): string {
  const words = title
    .replace(/\.jsonc?$/i, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['scene'];
  return `${[...words.join('-')].slice(0, MAX_NAME).join('')}.json`;
}

/** Opening by picker and by drop, and saving. */
export function mountFiles(lab: Lab): void {
  const picker = byId<HTMLInputElement>('file');
  byId('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    openFile(lab, picker.files?.[0]);
    // Or picking the same file again, once it is mended, would not count as a change.
    picker.value = '';
  });
  byId('save').addEventListener('click', () => download(fileNameFor(lab.lesson.title), writeScene(lab.scene)));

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
    openFile(lab, event.dataTransfer?.files[0]);
  });
}
