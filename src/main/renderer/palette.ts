export const PALETTE = Object.freeze({
  space: 0x060913,
  panel: 0x0d1526,
  text: 0xdce8f5,
  dim: 0x7f93ad,
  accent: 0x5ce1ff,
  warning: 0xffc247,
  danger: 0xff5470,
  good: 0x6dffb0,
  white: 0xffffff,
});

export function mixColors(from: number, to: number, share: number): number {
  const channel = (shift: number): number => {
    const start = (from >> shift) & 255;
    return Math.round(start + (((to >> shift) & 255) - start) * share) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

export function cssColor(color: number, alpha: number = 1): string {
  const opacity =
    alpha < 1
      ? Math.round(alpha * 255)
          .toString(16)
          .padStart(2, '0')
      : '';
  return `#${color.toString(16).padStart(6, '0')}${opacity}`;
}
