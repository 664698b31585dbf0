// Plugins add to these interfaces by declaration merging:
//   declare module 'kollision' { interface Kinds { mine: { damage: number } } }

/** The data of a kind or tag that has none, and the payload of an event that has none. */
export type NoData = Record<never, never>;

/** Each kind of body, with the type of its `data`. */
export interface Kinds {
  /** The world's walls. */
  bounds: NoData;
}

/** Each tag, with the data that every kind wearing it must have. */
export interface Tags {}

/** Each event that plugins tell each other, with its payload. */
export interface GameEvents {}

/** Each thing that a player can do, as `'button'` (0 to 1) or `'axis'` (−1 to 1). */
export interface Actions {}

/** Each one-off decision of a player, such as a purchase, with its value: a string, a number or a boolean. */
export interface Choices {}

/** Each API that a plugin offers to its dependants and to the page. */
export interface Services {}

/** Each table that plugins can add to, with the type of its rows. */
export interface Tables {}

export type Kind = keyof Kinds;
export type Tag = keyof Tags;
export type Action = keyof Actions;

/** Names some bodies: those of a kind, those wearing a tag, or `'any'`, which takes in the bounds too. */
export type Selector = Kind | Tag | 'any';

/** What `data` is known to hold for the bodies that a selector names. */
export type DataOf<S extends Selector> = S extends Kind ? Kinds[S] : S extends Tag ? Tags[S] : unknown;

/** The kinds that the bodies named by a selector may have. */
export type KindOf<S extends Selector> = S extends Kind ? S : Kind;

/** The tags whose data a kind has. */
export type TagFor<K extends Kind> = { [T in Tag]: Kinds[K] extends Tags[T] ? T : never }[Tag];

/** Undoes what the call that returned it did. Calling it again does nothing. */
export type Undo = () => void;
