/** Runs in the page. Leaves a pause after each frame: WebGL in software would otherwise take a whole core from the test. */
export function limitFrames(pauseMs: number): void {
  const nextFrame = window.requestAnimationFrame.bind(window);
  const waiting = new Map<number, FrameRequestCallback>();
  let [lastId, lastFrame, scheduled] = [0, -Infinity, false];

  function runFrame(time: number): void {
    scheduled = false;
    lastFrame = performance.now();
    for (const [id, callback] of [...waiting]) {
      try {
        if (waiting.delete(id)) callback(time);
      } catch (error) {
        reportError(error);
      }
    }
  }

  window.requestAnimationFrame = (callback) => {
    if (!scheduled) setTimeout(() => nextFrame(runFrame), lastFrame + pauseMs - performance.now());
    scheduled = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}
