export { TestGame, type TestOptions } from './test-game.js';
