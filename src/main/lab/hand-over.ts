// How another page of this site hands a scene to the Lab. The two windows talk directly, so a scene of any size gets
// through, storage may be blocked, and the first page keeps running in its own tab.

export const HAND_OVER_HASH = '#from-game';
const ASK = 'kollision-lab:ask';
const ANSWER = 'kollision-lab:answer';

interface Message {
  readonly type?: unknown;
  readonly scene?: unknown;
  readonly error?: unknown;
}

function messageFrom(source: Window, event: MessageEvent<Message | null>): Message {
  return event.source === source && event.origin === location.origin ? (event.data ?? {}) : {};
}

/**
 * Opens the Lab in a new tab on a scene file's text. Call it straight from a key press or click, or the browser blocks
 * the tab; the result is then false.
 */
export function openInLab(scene: Promise<string> | string): boolean {
  const answer = Promise.resolve(scene).then(
    (text): Message => ({ type: ANSWER, scene: text }),
    (error: unknown): Message => ({ type: ANSWER, error: error instanceof Error ? error.message : String(error) }),
  );
  const lab = window.open(`lab.html${HAND_OVER_HASH}`);
  if (!lab) return false;
  // Keeps answering while that tab is open, so that reloading the Lab starts from the same moment again.
  const listener = (event: MessageEvent<Message | null>): void => {
    if (messageFrom(lab, event).type === ASK) void answer.then((reply) => lab.postMessage(reply, location.origin));
  };
  window.addEventListener('message', listener);
  const watch = setInterval(() => {
    if (!lab.closed) return;
    window.removeEventListener('message', listener);
    clearInterval(watch);
  }, 5000);
  return true;
}

/** The Lab's side: asks the page that opened this one for its scene. */
export function receiveScene(timeoutMs = 30_000): Promise<string> {
  const game = window.opener as Window | null;
  const gone = new Error('The game that this moment came from is no longer open. Pause a game and open the Lab again.');
  if (!game || game.closed) return Promise.reject(gone);
  return new Promise<string>((resolve, reject) => {
    const stop = new AbortController();
    const timer = setTimeout(() => {
      stop.abort();
      reject(gone);
    }, timeoutMs);
    const listener = (event: MessageEvent<Message | null>): void => {
      const { type, scene, error } = messageFrom(game, event);
      if (type !== ANSWER) return;
      stop.abort();
      clearTimeout(timer);
      if (typeof scene === 'string') resolve(scene);
      else reject(new Error(`The game could not describe its moment: ${String(error)}`));
    };
    window.addEventListener('message', listener, { signal: stop.signal });
    game.postMessage({ type: ASK }, location.origin);
  });
}
