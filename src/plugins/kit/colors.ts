/** Cool colours are the player's, warm ones the enemy's, and pure red is a trap. */
export const COLORS = Object.freeze({
  white: 0xffffff,
  steel: 0xdce8f5,
  slate: 0x56688a,
  cyan: 0x5ce1ff,
  blue: 0x4f8dff,
  green: 0x6dffb0,
  violet: 0xb79bff,
  gold: 0xffd65c,
  amber: 0xffa53d,
  red: 0xff5470,
  rust: 0xc04a52,
  soot: 0x77597a,
  alarm: 0xff2a1f,
  coal: 0x2b2226,
  dust: 0xc9b8a3,
});
