// A snapshot is a header, the settings as UTF-8 JSON padded to 8 bytes, and then doubles; all little-endian. It holds
// no predictions: they are made again, to the same bits. docs/stored-formats.md lists the doubles.

/** "KOLS". */
export const MAGIC = 0x534c4f4b;
export const VERSION = 1;

/** Byte offsets of the header's 32-bit words. The checksum covers all that follows it. */
export const Header = { magic: 0, version: 4, checksum: 8, settingsBytes: 12, size: 16 } as const;

/** The bits of a body's `traits`. */
export const Trait = { immovable: 1, intangible: 2, disturbed: 4, turned: 8, extras: 16, attached: 32 } as const;

export function padded(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

/** Each word is mixed in one to one, so any damage within a single word is noticed for certain. */
export function checksum(view: DataView): number {
  let sum = view.byteLength;
  for (let at = Header.settingsBytes; at < view.byteLength; at += 4) {
    sum = Math.imul(sum ^ view.getUint32(at, true), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}
