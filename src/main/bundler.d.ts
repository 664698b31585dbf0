// What webpack gives the pages. The package is built by tsc alone, so its code may use neither.

/** True under `npm start`, false in the built site. */
declare const DEVELOPMENT: boolean;

declare module '*.css';
