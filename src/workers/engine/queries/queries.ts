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
  private readonly handlers: (() => void)[] = [];

  constructor(core: WorldCore) {
    this.question = new Question(core);
    this.outlook = new Outlook(core, this.question);
    const searches = new Searches(core, this.question);
    const byName: Record<keyof typeof QueryOp, () => void> = {
      nextContact: () => this.outlook.nextContact(),
      path: () => this.outlook.path(),
      rayCast: () => searches.cast(),
      shapeCast: () => searches.cast(),
      overlap: () => searches.overlap(),
      nearest: () => searches.nearest(),
    };
    for (const [name, op] of Object.entries(QueryOp)) this.handlers[op] = byName[name as keyof typeof QueryOp];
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
