/** On top of the engine's limits. Past any of these comes an error that names it. */
export const SCENE_LIMITS = Object.freeze({
  fileBytes: 128 * 1024 * 1024,
  /** Lists and objects inside each other. A scene needs seven. */
  nesting: 32,
  /** Numbers, texts, lists and objects in one file. A plain body has about 15. */
  values: 5_000_000,
  steps: 10_000_000,
  /** One file's printed events, some three million. `simulate` holds them until it knows that there is a result. */
  eventBytes: 512 * 1024 * 1024,
});
