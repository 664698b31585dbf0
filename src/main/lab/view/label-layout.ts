import { clamp } from 'kollision';
import type { Rectangle } from '../../renderer/camera.js';

/** Pixels between a label and the edge. */
export const MARGIN = 3;
/** Lines up or down by which a label may move to get clear of the others. */
const DODGES = [0, -1, 1, -2, 2];

function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Breaks a text at spaces, into lines of at most so many letters. */
export function wrap(text: string, letters: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < letters) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** The nearest place for a label that is inside an area and, if that can be, clear of the others. */
export function fitLabel(label: Rectangle, area: Rectangle, others: readonly Rectangle[]): Rectangle {
  const within = (at: number, size: number, start: number, room: number): number =>
    clamp(at, start + MARGIN, Math.max(start + MARGIN, start + room - size - MARGIN));
  const x = within(label.x, label.width, area.x, area.width);
  const places = DODGES.map((lines) => {
    return { ...label, x, y: within(label.y + lines * (label.height + 1), label.height, area.y, area.height) };
  });
  return places.find((place) => !others.some((other) => overlap(place, other))) ?? places[0];
}
