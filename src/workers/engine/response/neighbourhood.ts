import { BOUNDS_SLOT } from '../../../protocol/layout.js';
import { Screen } from '../prognosis/screen.js';
import { IntList } from '../state/int-list.js';
import { isPermeable } from '../state/pair-table.js';
import { BOUNCE, IGNORE } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';

/** Finds what a body touches at this instant. */
export class Neighbourhood {
  readonly list = new IntList();
  private readonly core: WorldCore;
  private readonly screen: Screen;

  constructor(core: WorldCore) {
    this.core = core;
    this.screen = new Screen(core);
  }

  /** Lists those whose bounding spheres reach the body's, in the broad phase's list and order. */
  findNear(slot: number): IntList {
    const { space, clock } = this.core;
    space.findNeighbours(slot);
    this.screen.until = clock.now;
    this.screen.keepApproaching(slot, space.found);
    return space.found;
  }

  /** Lists what the body touches or overlaps and does not ignore, the bounds included, oldest first. */
  findTouching(slot: number): IntList {
    const { core, list, screen } = this;
    const { encounter } = core;
    const found = this.findNear(slot);
    if (screen.nearsBounds(slot)) found.push(BOUNDS_SLOT);
    list.length = 0;
    for (let i = 0; i < found.length; i++) {
      const other = found.data[i];
      if (core.ruleFor(slot, other) === IGNORE) continue;
      encounter.loadNow(slot, other);
      encounter.findClosest();
      if (encounter.gauge.gap <= encounter.slack) list.push(other);
    }
    list.sortBy(core.bodies.ids);
    return list;
  }

  /** Whether two bodies would simply bounce. */
  areSolid(a: number, b: number): boolean {
    return this.core.ruleFor(a, b) === BOUNCE && !isPermeable(this.core.pairs.state(a, b));
  }
}
