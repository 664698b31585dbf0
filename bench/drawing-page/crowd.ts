/** More than any wave has at once. */
export const CROWD = { bots: 14, rocks: { arena: 40, deep: 150 }, items: 10 } as const;
