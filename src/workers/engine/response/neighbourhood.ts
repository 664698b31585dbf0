import { BOUNDS_SLOT } from '../../../protocol/layout.js';
import { Screen } from '../prognosis/screen.js';
import { IntList } from '../state/int-list.js';
import { isPermeable } from '../state/pair-table.js';
import { BOUNCE, IGNORE } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';

/** Finds what a body touches at this instant. Lists come oldest first, whatever order the broad phase has. */
export class Neighbourhood {
  readonly list = new IntList();
  private readonly core: WorldCore;
  private readonly screen: Screen;

  constructor(core: WorldCore) {
    this.core = core;
    this.screen = new Screen(core);
  }

  /** Lists what the body touches or overlaps and does not ignore, the bounds included. */
  findTouching(slot: number): IntList {
    const { core, list, screen } = this;
    const { encounter, space } = core;
    const { found } = space;
    space.findNeighbours(slot);
    screen.until = core.clock.now;
    screen.keepApproaching(slot, found);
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
