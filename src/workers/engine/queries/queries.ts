import { Query, QueryOp } from '../../../protocol/layout.js';
import type { Packet } from '../../../protocol/link.js';
import type { WorldCore } from '../state/world-core.js';
import { Outlook } from './outlook.js';
import { Question } from './question.js';
import { Searches } from './searches.js';

/** Answers a step's questions, in order. Nothing here changes the world. */
export class Queries {
  private readonly question: Question;
  private readonly outlook: Outlook;
  private readonly handlers: Record<number, () => void>;

  constructor(core: WorldCore) {
    this.question = new Question(core);
    this.outlook = new Outlook(core, this.question);
    const searches = new Searches(core, this.question);
    this.handlers = {
      [QueryOp.nextContact]: () => this.outlook.nextContact(),
      [QueryOp.path]: () => this.outlook.path(),
      [QueryOp.rayCast]: () => searches.cast(),
      [QueryOp.shapeCast]: () => searches.cast(),
      [QueryOp.overlap]: () => searches.overlap(),
      [QueryOp.nearest]: () => searches.nearest(),
    } satisfies Record<(typeof QueryOp)[keyof typeof QueryOp], () => void>;
  }

  answer({ data, length }: Packet, answers: Packet): void {
    if (length === 0) return;
    this.question.answers = answers;
    this.outlook.forgetSpeeds();
    for (let at = 0; at < length; at += data[at + Query.size] | 0) {
      this.question.open(data, at);
      this.handlers[data[at + Query.op] | 0]();
    }
  }
}
