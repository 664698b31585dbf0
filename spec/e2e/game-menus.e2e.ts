import { Player, withoutMusic } from './game/player.js';
import { useSite } from './support/index.js';

describe('the game’s address and menus', () => {
  const site = useSite();

  it('show a title screen with the autopilot playing in real time behind it, and a link to the Lab', async () => {
    const player = await Player.open(site);
    await player.sees('title');
    await player.runClock();
    await player.page.waitForFunction(() => window.tally.input.actions?.fire);
    expect(await player.page.getAttribute('#title a', 'href')).toBe('lab.html');
    expect(await player.page.isVisible('#hud')).toBeFalse();
  });

  it('start the autopilot in full view for ?demo, in the mode asked for', async () => {
    const player = await Player.open(site, '?demo&mode=deep');
    await player.flying();
    expect(await player.page.evaluate(() => window.kollision.runtime.game.world.planar)).toBeFalse();
    expect(await player.text('#playback-title')).toBe('Autopilot');
    await player.page.keyboard.press('Escape');
    await player.sees('title');
    expect(await player.focused()).toBe('play-deep');
  });

  it('fix the world by ?seed, over restarts too', async () => {
    const world = async (player: Player) => JSON.stringify((await player.step(30)).around);
    const [one, other] = [await Player.open(site, '?seed=7'), await Player.open(site, '?seed=8')];
    for (const player of [one, other]) await player.page.click('#play-arena');
    const first = await world(one);
    expect(await world(other)).not.toBe(first);
    await one.page.keyboard.press('Escape');
    await one.page.click('#restart');
    await one.page.click('#confirm-yes');
    expect(await world(one)).toBe(first);
  });

  it('add listed plugins, with their keys and HUD entries, and refuse other names as text', async () => {
    const player = await Player.open(site, '?plugins=mines,<img src=x>');
    const { page } = player;
    expect(await player.text('#messages')).toContain('plugins=<img src=x>');
    await page.click('#messages button');
    await player.start();
    await page.waitForSelector('#hud [data-key^="mines/"]');
    expect(await player.text('#pause-controls')).toMatch(/X[^X]*mine/i);
    await page.keyboard.press('KeyX');
    await player.step();
    expect(await page.evaluate(() => window.kollision.runtime.game.bodies('mine').length)).toBe(1);
  });

  it('sell in the shop by keyboard, and keep a milestone', async () => {
    const player = await Player.open(site);
    const { page } = player;
    await player.start();
    await player.reachShop();
    await player.sees('shop');
    expect(await player.focused()).toBe('leave-shop');
    const coins = parseInt(await player.text('#shop-coins'));
    await page.keyboard.press('ArrowUp');
    const price = parseInt(await player.text('.offer:focus b'));
    await page.keyboard.press('Enter');
    await player.step();
    await page.waitForSelector(`#shop-coins:text-is("${coins - price} coins")`);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await player.step(2);
    await player.flying();
    expect(await player.text('[data-key="waves/wave"]')).toContain('Wave 2');

    await page.reload();
    await page.click('[data-opens=records]');
    expect(await player.text('#milestones .reached')).toContain('Clear a wave');
  });

  it('change settings and keys by keyboard, and keep them over a reload', async () => {
    const player = await Player.open(site);
    const { page } = player;
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await player.sees('title');
    await press('ArrowDown', 'ArrowRight', 'Enter');
    await player.sees('settings');
    await page.focus('#volume');
    await press('ArrowLeft', 'ArrowLeft');
    await page.press('#invert-pitch', 'Space');
    await page.selectOption('#bindings-mode', 'deep');
    await page.focus('[data-binding=fire] button:last-child');
    await press('Enter', 'KeyW');
    expect(await player.text('#bindings-help')).toContain('no longer for “Thrust”, which has Space');
    await page.click('[data-binding=roll] button:last-child');
    await page.click('[data-binding=roll] button:last-child');
    expect(await player.text('[data-binding=roll]')).toContain('EClick');
    await press('Escape');
    await player.sees('title');
    expect(await player.focused()).toBe('Settings');

    await page.reload();
    await page.click('#title [data-opens=settings]');
    expect(await page.inputValue('#volume')).toBe('60');
    await press('Escape');
    await page.press('#play-deep', 'Enter');
    await player.flying();
    await player.hold(['KeyW', 'Space', 'ArrowUp']);
    expect((await player.step()).input.actions).toEqual({ fire: 1, moveY: 1, pitch: -1 });
  });

  it('follow the system’s wish for reduced motion, unless the settings say otherwise', async () => {
    const { page } = await Player.open(site, '', { reducedMotion: 'reduce' });
    const animation = () => page.$eval('#settings', (screen) => getComputedStyle(screen).animationName);
    await page.click('#title [data-opens=settings]');
    expect(await animation()).toBe('none');
    await page.selectOption('#motion', 'full');
    await page.waitForSelector('body[data-reduced-motion=false]');
    expect(await animation()).toBe('appear');
  });

  it('make no sound before the first gesture, sound a shot after it, and none once muted', async () => {
    const listen = () => {
      const heard = { contexts: [] as AudioContext[], tones: 0 };
      const { start } = AudioScheduledSourceNode.prototype;
      AudioScheduledSourceNode.prototype.start = function (when) {
        heard.tones++;
        start.call(this, when);
      };
      window.AudioContext = class extends AudioContext {
        readonly number = heard.contexts.push(this);
      };
      Object.assign(window, { heard });
    };
    const player = await Player.open(site, '?seed=1', {
      prepare: (page) => Promise.all([listen, withoutMusic].map((script) => page.addInitScript(script))),
    });
    const { page } = player;
    await player.step(60);
    expect(await page.evaluate('heard.contexts.length')).toBe(0);
    await player.start();
    await page.waitForFunction('heard.contexts[0].state === "running"');
    const before: number = await page.evaluate('heard.tones');
    await page.keyboard.press('Space');
    await player.step();
    expect(await page.evaluate('heard.tones')).toBeGreaterThan(before);

    await page.keyboard.press('KeyM');
    const muted: number = await page.evaluate('heard.tones');
    await player.hold(['Space']);
    await player.step(60);
    expect(await page.evaluate('heard.tones')).toBe(muted);
  });
});
