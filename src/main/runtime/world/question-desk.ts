import { checkList, checkObject } from '../../../protocol/checks.js';
import type { Answer, Found, QueryFilter, QueryType, Question } from '../../../protocol/queries.js';
import type { Body, GameQueries, Selector } from '../api/index.js';
import type { Asking } from '../api/queries.js';
import { checkFunction } from '../checks.js';
import type { Scope } from '../plugins/scope.js';
import type { KindRegistry } from './kind-registry.js';
import type { Population } from './population.js';

interface Enquiry {
  readonly scope: Scope;
  readonly type: QueryType;
  readonly question: Question<QueryType>;
  readonly callback: (answer: never) => unknown;
}

/** Puts plugins' questions to the world, and keeps the answers until their turn in the step has come. */
export class QuestionDesk {
  readonly #kinds: KindRegistry;
  readonly #population: Population;
  #answered: { readonly enquiry: Enquiry; readonly answer: Answer<QueryType> }[] = [];

  constructor(kinds: KindRegistry, population: Population) {
    this.#kinds = kinds;
    this.#population = population;
  }

  queriesFor(scope: Scope): GameQueries {
    const about = (body: Body): object => ({ body: this.#population.handle('body', body).id });
    return {
      nextContact: (body, question, answer) => this.#ask(scope, 'nextContact', question, answer, about(body)),
      path: (body, question, answer) => this.#ask(scope, 'path', question, answer, about(body)),
      rayCast: (question, answer) => this.#ask(scope, 'rayCast', question, answer),
      shapeCast: (question, answer) => this.#ask(scope, 'shapeCast', question, answer),
      overlap: (question, answer) => this.#ask(scope, 'overlap', question, answer),
      nearest: (question, answer) => this.#ask(scope, 'nearest', question, answer),
    };
  }

  /** With `only`, the others' questions are asked again: they are due at the end of a whole step. */
  deliver(only?: Scope): void {
    if (this.#answered.length === 0) return;
    for (const { enquiry, answer } of this.#answered.splice(0)) {
      if (only && enquiry.scope !== only) this.#submit(enquiry);
      else enquiry.scope.call(enquiry.callback, this.#withHandles(answer) as never);
    }
  }

  #ask(
    scope: Scope,
    type: QueryType,
    asking: Asking<QueryFilter, Selector>,
    callback: Enquiry['callback'],
    subject?: object,
  ): void {
    checkObject('question', asking);
    checkFunction('answer', callback);
    const except = this.#population.idOf('except', asking.except);
    const kinds = asking.kinds === undefined ? undefined : this.#expand(scope, asking.kinds);
    const question = { ...asking, ...subject, kinds, except } as Question<QueryType>;
    if (scope.open) this.#submit({ scope, type, question, callback });
  }

  #expand(scope: Scope, selectors: readonly string[]): string[] {
    checkList('kinds', selectors);
    for (const selector of selectors) this.#kinds.check(scope, 'each of kinds', selector);
    return selectors.flatMap((selector) => this.#kinds.expand(selector));
  }

  #submit(enquiry: Enquiry): void {
    this.#population.world.ask(enquiry.type, enquiry.question, (answer) => this.#answered.push({ enquiry, answer }));
  }

  #withHandles(answer: Answer<QueryType>): unknown {
    const convert = (found: Found): object => {
      const finding: Record<string, unknown> = { ...found, body: this.#population.get(found.body) };
      delete finding.kind;
      return finding;
    };
    if (answer === undefined) return undefined;
    if ('hits' in answer) return { ...answer, hits: answer.hits.map(convert) };
    return 'body' in answer ? convert(answer) : answer.map(convert);
  }
}
