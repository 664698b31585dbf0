import { Observable, Subscriber, Subscription, type Observer, type OperatorFunction, type TeardownLogic } from 'rxjs';
import type { Undo } from '../api/index.js';
import type { Scope } from '../plugins/scope.js';

type Callbacks<T> = { readonly [Key in keyof Observer<T>]?: Observer<T>[Key] | null };

/** Subscribes on a plugin's behalf: until it is removed, and with all that is thrown reported under its name. */
export function subscribeFor<T>(scope: Scope, source: Observable<T>, callbacks: Callbacks<T>): Subscription {
  const whole = new Subscription();
  whole.add(scope.own(() => whole.unsubscribe()));
  const next = (value: T): unknown => callbacks.next?.(value);

  const connect = (earlier?: { readonly error: unknown }): void => {
    let connecting = true;
    const onError = (error: unknown): void => {
      if (callbacks.error) scope.call(() => callbacks.error?.(error), undefined);
      else if (!(connecting && earlier && earlier.error === error)) scope.report(error);
      // RxJS ends a chain that throws. Start it again only if an event of the game set it off, or it could spin.
      if (callbacks.error || connecting || !scope.dispatching) whole.unsubscribe();
      else if (!whole.closed) connect({ error });
    };
    const complete = (): void => {
      scope.call(() => callbacks.complete?.(), undefined);
      whole.unsubscribe();
    };
    const plain = source instanceof GameStream ? (source as GameStream<T>).plain : source;
    whole.add(plain.subscribe({ next: (value) => scope.call(next, value), error: onError, complete }));
    connecting = false;
  };
  if (scope.open) connect();
  return whole;
}

/** A stream whose subscriptions belong to a plugin, even those made by a bare `.pipe(…).subscribe(…)`. */
class GameStream<T> extends Observable<T> {
  readonly plain: Observable<T>;
  readonly #scope: Scope;

  constructor(scope: Scope, plain: Observable<T>) {
    super();
    this.#scope = scope;
    this.plain = plain;
  }

  override pipe(...operators: OperatorFunction<never, unknown>[]): Observable<never> {
    const piped = operators.reduce(
      (source, operator) => operator(source) as Observable<never>,
      this.plain as Observable<never>,
    );
    return new GameStream(this.#scope, piped);
  }

  override subscribe(
    first?: Partial<Observer<T>> | Observer<T>['next'] | null,
    error?: Observer<T>['error'] | null,
    complete?: Observer<T>['complete'] | null,
  ): Subscription {
    // An operator is subscribing, and the chain's end lies further on.
    if (first instanceof Subscriber) return this.plain.subscribe(first);
    const callbacks = typeof first === 'object' && first !== null ? first : { next: first, error, complete };
    return subscribeFor(this.#scope, this.plain, callbacks);
  }
}

/** Turns a way of listening into a stream. It completes when `listen` says so, or when the game is disposed. */
export function streamOf<T>(
  scope: Scope,
  listen: (next: (value: T) => void, complete: () => void) => Undo,
): Observable<T> {
  const plain = new Observable<T>((subscriber): TeardownLogic => {
    const complete = (): void => subscriber.complete();
    if (!scope.open) return complete();
    scope.completions.add(complete);
    subscriber.add(() => scope.completions.delete(complete));
    return listen((value) => subscriber.next(value), complete);
  });
  return new GameStream(scope, plain);
}
