// How a game hands a scene to the Lab. The two windows talk directly, so a scene of any size gets through, the Lab may
// be on another site, and the game keeps running in its own tab.

export const HAND_OVER_HASH = '#from-game';
const ASK = 'kollision-lab:ask';
const ANSWER = 'kollision-lab:answer';

export interface HandOverOptions {
  /** The address of the Lab's page. Default `lab.html`, beside this one. */
  readonly lab?: string;
  /** Whether the game draws y downwards, as Phaser does. */
  readonly yDown?: boolean;
}

export interface HandedScene {
  /** A scene file's text. */
  readonly text: string;
  readonly yDown: boolean;
}

interface Message {
  readonly type?: unknown;
  readonly scene?: unknown;
  readonly yDown?: unknown;
  readonly error?: unknown;
}

function messageFrom(source: Window, event: MessageEvent<Message | null>): Message {
  return event.source === source ? (event.data ?? {}) : {};
}

/**
 * Opens the Lab in a new tab on a scene file's text. Call it straight from a key press or click, or the browser blocks
 * the tab; the result is then false.
 */
export function openInLab(scene: Promise<string> | string, options: HandOverOptions = {}): boolean {
  const { lab = 'lab.html', yDown = false } = options;
  const answer = Promise.resolve(scene).then(
    (text): Message => ({ type: ANSWER, scene: text, yDown }),
    (error: unknown): Message => ({ type: ANSWER, error: error instanceof Error ? error.message : String(error) }),
  );
  const address = new URL(HAND_OVER_HASH, new URL(lab, document.baseURI));
  const tab = window.open(address);
  if (!tab) return false;
  // Keeps answering while that tab is open, since it may be reloaded before it has taken the scene in.
  const listener = (event: MessageEvent<Message | null>): void => {
    if (messageFrom(tab, event).type === ASK) void answer.then((reply) => tab.postMessage(reply, address.origin));
  };
  window.addEventListener('message', listener);
  const watch = setInterval(() => {
    if (!tab.closed) return;
    window.removeEventListener('message', listener);
    clearInterval(watch);
  }, 5000);
  return true;
}

/** The Lab's side: asks the page that opened this one for its scene. A page that is no game never answers. */
export function receiveScene(): Promise<HandedScene> {
  const game = window.opener as Window | null;
  if (!game || game.closed) {
    return Promise.reject(
      new Error('The game that it came from is no longer open. Pause a game and open the Lab again.'),
    );
  }
  return new Promise((resolve, reject) => {
    const listener = (event: MessageEvent<Message | null>): void => {
      const { type, scene, yDown, error } = messageFrom(game, event);
      if (type !== ANSWER) return;
      window.removeEventListener('message', listener);
      if (typeof scene === 'string') resolve({ text: scene, yDown: yDown === true });
      else reject(new Error(`The game could not describe its moment: ${String(error)}`));
    };
    window.addEventListener('message', listener);
    // The question holds nothing, and the answer is checked like any file, so the game may be on any site.
    game.postMessage({ type: ASK }, '*');
  });
}
