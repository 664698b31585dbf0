import type { Sound } from 'kollision';
import type { Director } from '../director.js';
import type { KeyNames } from '../input/key-names.js';
import type { MenuMove } from '../input/menu-moves.js';
import { MODES } from '../modes.js';
import type { Speaker } from '../sound/speaker.js';
import type { Profile } from '../storage/profile.js';
import { BindingsEditor } from './bindings-editor.js';
import { byId, onClick } from './dom.js';
import { clearMessages } from './messages.js';
import { OverScreen } from './over-screen.js';
import { fillBestScores, fillRecords } from './records-screen.js';
import { acceptReplayFiles } from './replay-picker.js';
import { Screens, type Panel, type ScreenName } from './screens.js';
import { SettingsScreen } from './settings-screen.js';
import { ShopScreen } from './shop-screen.js';

const VOLUME_SAMPLE: Sound = [{ wave: 'triangle', frequency: 660, seconds: 0.15, volume: 0.4 }];

/** Which screen the match calls for, and what the screens' buttons do. */
export class Menus {
  /** Lies over the title or the pause screen. */
  panel: Panel | undefined;
  private readonly screens = new Screens();
  private readonly shop = new ShopScreen();

  constructor(
    private readonly director: Director,
    profile: Profile,
    names: KeyNames,
    speaker: Speaker,
  ) {
    const settings = new SettingsScreen(profile.settings, () => speaker.play({ sound: VOLUME_SAMPLE }));
    const bindings = new BindingsEditor(profile.settings, names, (mode) => director.actionsOf(mode));
    const over = new OverScreen((replay) => director.watch(replay));

    director.started$.subscribe(({ pilot }) => {
      // The autopilot may start afresh behind an open panel.
      if (pilot.role !== 'backdrop') this.panel = undefined;
      if (pilot.role === 'player' || pilot.role === 'replay') clearMessages();
      fillBestScores(profile.scores.value);
      for (const mode of MODES) byId(`play-${mode}`).toggleAttribute('data-first', mode === director.mode);
    });
    director.ended$.subscribe(({ match, outcome }) => {
      over.fill(match, outcome, director.keeper, profile.settings.value.name);
      this.panel = undefined;
      this.update();
    });
    for (const mode of MODES) onClick(`#play-${mode}`, () => director.play(mode));
    onClick('#play-again', () => director.play());
    onClick('#restart', () => director.restart());
    onClick('[data-quits]', () => director.flyAutopilot('backdrop'));
    onClick('[data-closes]', () => this.closePanel());
    onClick('[data-opens=records]', () => {
      fillRecords(profile);
      this.panel = 'records';
    });
    onClick('[data-opens=settings]', () => {
      settings.fill();
      bindings.fill(director.mode);
      this.panel = 'settings';
    });
    acceptReplayFiles((replay) => director.watch(replay));
  }

  /** Undefined while nothing covers the game. */
  get current(): ScreenName | undefined {
    const { match } = this.director;
    if (this.panel) return this.panel;
    if (!match || match.pilot.role === 'backdrop') return 'title';
    if (match.outcome) return 'over';
    if (match.runtime.paused) return 'pause';
    return match.pilot.role === 'player' && match.runtime.game.find('shop')?.open ? 'shop' : undefined;
  }

  update(): void {
    const { current } = this;
    if (current === 'shop' && this.director.match) this.shop.update(this.director.match.runtime);
    this.screens.show(current);
  }

  move(move: Exclude<MenuMove, 'back'>): void {
    this.screens.move(move);
  }

  closePanel(): void {
    this.panel = undefined;
  }
}
