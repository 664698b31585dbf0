/** Strokes in a square of 24, by the keys of the tables of weapons and offers. */
const PATHS = new Map(
  Object.entries({
    laser: 'M2 12h13M18 12h4M15 7l3 2M15 17l3-2',
    minigun: 'M3 7h8m3 0h3M3 12h11m3 0h4M3 17h6m3 0h3',
    rocket: 'M22 12l-5-4H8v8h9zM8 8 4 5v14l4-3M1 12h3',
    missile: 'M22 4l-7 2 5 5zM17 9 9 15M9 15c-3 3-5 0-7 5M8 11l5 7',
    shockwave: 'M11 12h2M7 7a7 7 0 0 0 0 10M17 7a7 7 0 0 1 0 10M4 3a13 13 0 0 0 0 18M20 3a13 13 0 0 1 0 18',
    grenade: 'M11 8a6.5 6.5 0 1 0 .1 0M14 8l2-3h3l2-2',
    repair: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z',
    ammo: 'M4 21V9l3-6 3 6v12zM14 21V9l3-6 3 6v12z',
    damage: 'M4 12l8-8 8 8M4 20l8-8 8 8',
    rate: 'M12 2v20M3 7l18 10M21 7 3 17',
    shield: 'M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z',
    hull: 'M12 2l9 5v10l-9 5-9-5V7zM12 8l4 2v4l-4 2-4-2v-4z',
    speed: 'M4 5l7 7-7 7M13 5l7 7-7 7',
  }),
);
/** For what other plugins add. */
const STAR = 'M12 2l3 7 7 3-7 3-3 7-3-7-7-3 7-3z';
const SVG = 'http://www.w3.org/2000/svg';

export function icon(key: string): SVGElement {
  const [svg, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.classList.add('icon');
  path.setAttribute('d', PATHS.get(key) ?? STAR);
  svg.append(path);
  return svg;
}
