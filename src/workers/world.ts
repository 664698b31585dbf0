import type { ContactList } from '../protocol/contacts.js';
import type { EngineApi, WorldState } from '../protocol/link.js';
import type { Answer, QueryType, Question } from '../protocol/queries.js';
import { WorldProxy } from '../client/world-proxy.js';
import { Engine } from './engine/world/engine.js';

/**
 * A world whose engine runs on the caller's thread. `query`, `snapshot` and `describe` deliver pending commands by a
 * step of length zero, which ends the last step's `contacts` and `removals`.
 */
export class World extends WorldProxy {
  /** @internal */
  protected engine: EngineApi = new Engine();

  /** With `stopAtContact`, the step ends at its first reported contact. */
  step(dt: number, options?: { readonly stopAtContact?: boolean }): ContactList {
    this.receive(this.engine.step(this.request(dt, options?.stopAtContact)));
    this.deliverAnswers();
    return this.contacts;
  }

  query<T extends QueryType>(type: T, question: Question<T>): Answer<T> {
    const answers: Answer<T>[] = [];
    this.ask(type, question, (answer) => answers.push(answer));
    this.step(0);
    return answers[0];
  }

  /** The whole world as one versioned buffer. */
  snapshot(): ArrayBuffer {
    this.step(0);
    return this.engine.snapshot();
  }

  /** Throws, and leaves the world whole, if the snapshot is damaged or newer. */
  restore(snapshot: ArrayBuffer): void {
    this.load(this.engine.restore(snapshot));
  }

  /** This moment as plain data. */
  describe(): WorldState {
    this.step(0);
    return this.engine.describe();
  }
}
