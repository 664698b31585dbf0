import { Player } from './game/player.js';
import { useSite } from './support/index.js';

const SCREENS = [
  [1280, 720],
  [1366, 650],
  [740, 340],
  [568, 280],
  [360, 640],
];
const PARTS =
  '.hud-area, #hud-radar, #hud-field, #pause-button, #lesson, #hint, #notices, .stick, #touch-buttons button';

/** Runs in the page. Says what is wrong with the HUD as it stands. */
async function flaws(selector: string): Promise<string[]> {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const parts = [...document.querySelectorAll(selector)]
    .map((part) => ({ part, name: part.id || part.textContent, box: part.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0 && box.height > 0);
  const field = document.getElementById('hud-field')!.getBoundingClientRect();
  const found =
    field.width < innerWidth / 2 || field.height < innerHeight / 3
      ? [`the field is only ${field.width}×${field.height}`]
      : [];
  parts.forEach(({ part, name, box }, at) => {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
      found.push(`${name} is off the screen`);
    if (part.scrollWidth > part.clientWidth + 2) found.push(`${name} is too narrow for its text`);
    for (const {
      name: other,
      box: { left, right, top, bottom },
    } of parts.slice(at + 1)) {
      if (left < box.right && box.left < right && top < box.bottom && box.top < bottom)
        found.push(`${name} covers ${other}`);
    }
  });
  return found;
}

describe('the HUD, with the example plugins, a boost, a boss and a hint,', () => {
  const site = useSite();

  for (const touch of [false, true]) {
    it(`has no part that covers another or the field, ${touch ? 'by touch' : 'by keyboard'}`, async () => {
      const player = await Player.open(site, '?seed=1&plugins=mines,portals,mirror-shield', {
        hasTouch: touch,
        isMobile: touch,
      });
      const { page } = player;
      for (const mode of ['arena', 'caverns']) {
        await page.locator(`#play-${mode}`).dispatchEvent('click');
        await page.evaluate(() => {
          const { game } = window.kollision.runtime;
          const target = game.use('player').ship;
          game.emit('boost', { target, label: 'Double damage', stat: 'damage', factor: 2, seconds: 10 });
          game.emit('score', { points: 123_456 });
          game.use('bots').spawn({ type: 'hive' });
        });
        await player.step(2);
        await page.waitForSelector('#lesson');
        expect(await page.isVisible('#stick-left')).toBe(touch);
        for (const [width, height] of SCREENS) {
          await page.setViewportSize({ width, height });
          expect(await page.evaluate(flaws, PARTS))
            .withContext(`${mode} at ${width}×${height}`)
            .toEqual([]);
        }
      }
    });
  }
});
