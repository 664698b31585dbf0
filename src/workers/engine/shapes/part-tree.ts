import { AABB, MAX } from '../common/aabb.js';

/** An AABB tree over the parts of one compound, built once. A node's first child follows it. */
export class PartTree {
  readonly boxes: Float64Array;
  /** By node: its second child, or for a leaf `~part`. */
  readonly links: Int32Array;
  private nodeCount = 0;

  /** From an AABB for each part. */
  constructor(partBoxes: Float64Array) {
    const count = partBoxes.length / AABB;
    this.boxes = new Float64Array((2 * count - 1) * AABB);
    this.links = new Int32Array(2 * count - 1);
    this.#build(
      partBoxes,
      new Int32Array(count).map((_, part) => part),
      0,
      count,
    );
  }

  #build(partBoxes: Float64Array, parts: Int32Array, start: number, end: number): number {
    const { boxes, links } = this;
    const node = this.nodeCount++;
    if (end - start === 1) {
      links[node] = ~parts[start];
      for (let i = 0; i < AABB; i++) boxes[node * AABB + i] = partBoxes[parts[start] * AABB + i];
      return node;
    }
    const middle = split(partBoxes, parts, start, end);
    const first = this.#build(partBoxes, parts, start, middle) * AABB;
    const second = (links[node] = this.#build(partBoxes, parts, middle, end)) * AABB;
    for (let k = 0; k < 3; k++) {
      boxes[node * AABB + k] = Math.min(boxes[first + k], boxes[second + k]);
      boxes[node * AABB + MAX + k] = Math.max(boxes[first + MAX + k], boxes[second + MAX + k]);
    }
    return node;
  }
}

/** Parts some parts by the plane that halves the widest spread of their centres. Returns where the second lot starts. */
function split(boxes: Float64Array, parts: Int32Array, start: number, end: number): number {
  let widest = 0;
  let axis = 0;
  let plane = 0;
  for (let k = 0; k < 3; k++) {
    let min = Infinity;
    let max = -Infinity;
    for (let i = start; i < end; i++) {
      const centre = boxes[parts[i] * AABB + k] + boxes[parts[i] * AABB + MAX + k];
      if (centre < min) min = centre;
      if (centre > max) max = centre;
    }
    if (max - min <= widest) continue;
    widest = max - min;
    axis = k;
    plane = (min + max) / 2;
  }
  let middle = start;
  for (let i = start; i < end && widest > 0; i++) {
    const part = parts[i];
    if (boxes[part * AABB + axis] + boxes[part * AABB + MAX + axis] >= plane) continue;
    parts[i] = parts[middle];
    parts[middle++] = part;
  }
  return middle > start && middle < end ? middle : (start + end) >> 1;
}
