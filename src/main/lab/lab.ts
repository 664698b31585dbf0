import type { Mode } from 'kollision';
import { Subject } from 'rxjs';
import type { Scene } from '../../scene/index.js';
import { Bench, type Trouble } from './bench/bench.js';
import type { LoggedEvent } from './bench/event-log.js';
import { Player } from './bench/player.js';
import { predict, type Prediction } from './bench/prediction.js';
import type { Run } from './bench/run.js';
import { START, type Moment } from './bench/timeline.js';
import { MODES, type Lesson } from './experiments/lesson.js';
import { openedScene } from './experiments/opened-scene.js';
import { messageOf } from './format.js';

export interface Problem {
  readonly title: string;
  readonly text: string;
}

/** What the user has made of a lesson. It lasts while they look at others. */
interface Draft {
  scene: Scene;
  modes: readonly Mode[];
  readonly undo: Scene[];
}

const UNDO_STEPS = 30;
const TITLES: Readonly<Record<Trouble['stage'], string>> = {
  worker: 'The engine is not running.',
  start: 'The scene cannot be run.',
  step: 'The scene cannot go on.',
};

/** The Lab without its page: what is open, what is selected, and all that the user can do about it. */
export class Lab {
  readonly player: Player;
  /** Emits when another lesson is shown. */
  readonly shown = new Subject<Lesson>();
  /** Emits when anything may have changed. */
  readonly changes = new Subject<void>();
  /** The latest scene that is not an experiment. */
  opened: Lesson | undefined;
  /** The id of the body under inspection. */
  selected: string | undefined;
  prediction: Prediction | undefined;
  /** Seconds that the prediction looks ahead. */
  horizon = 2;
  problem: Problem | undefined;
  readonly #drafts = new WeakMap<Lesson, Draft>();
  #followedMode: Mode = 'prognosis';
  #gesture: object | undefined;
  #predicted: readonly unknown[] = [];

  /** Nothing runs until `show` is called. */
  constructor(
    public lesson: Lesson,
    readonly bench: Bench = new Bench(),
  ) {
    this.player = new Player(bench);
    bench.troubles.subscribe(({ stage, message }) => {
      if (stage !== 'step') this.player.playing = false;
      this.report({ title: TITLES[stage], text: message });
    });
    bench.changes.subscribe(() => this.#changed());
  }

  /** As it starts, with the user's edits. */
  get scene(): Scene {
    return this.#draft.scene;
  }

  get modes(): readonly Mode[] {
    return this.#draft.modes;
  }

  get canUndo(): boolean {
    return this.#draft.undo.length > 0;
  }

  /** Only a scene's start can be edited. */
  get editable(): boolean {
    return !this.player.playing && this.bench.destination.frame === 0;
  }

  /** This lesson's runs, or none while they cannot be read. */
  get runs(): readonly Run[] {
    const { readable, runs } = this.bench;
    return readable && runs[0].probes === this.lesson ? runs : [];
  }

  /** The mode that the event list and the inspector are about. */
  get followedMode(): Mode {
    return this.modes.includes(this.#followedMode) ? this.#followedMode : this.modes[this.modes.length - 1];
  }

  get followed(): Run | undefined {
    return this.runs.find(({ mode }) => mode === this.followedMode);
  }

  get event(): LoggedEvent | undefined {
    return this.followed && this.player.eventAt(this.followed);
  }

  show(lesson: Lesson): void {
    this.lesson = lesson;
    this.selected = this.prediction = this.problem = this.#gesture = undefined;
    this.player.speed = lesson.speed ?? 1;
    this.player.pausesAtHit = lesson.pausesAtHit ?? false;
    this.shown.next(lesson);
    this.restart();
  }

  /** Shows a scene from elsewhere. If the engine refuses it, the one that was open comes back. */
  async open(scene: Scene, name: string): Promise<void> {
    const { lesson, opened, bench } = this;
    let refusal: string | undefined;
    const listening = bench.troubles.subscribe(({ stage, message }) => {
      if (stage === 'start') refusal = message;
    });
    this.opened = openedScene(scene, name);
    this.show(this.opened);
    await bench.borrow(() => Promise.resolve());
    listening.unsubscribe();
    if (refusal === undefined) return;
    this.opened = opened;
    this.show(lesson);
    throw new Error(refusal);
  }

  /** Loads the scene anew, with new workers if they have failed. */
  restart(at: Moment = START): void {
    this.problem = undefined;
    this.player.goTo(at);
    this.bench.load({ scene: this.scene, modes: this.modes, probes: this.lesson }, at);
    this.#changed();
  }

  /** Edits with the same `gesture` in a row are undone as one. */
  edit(scene: Scene, gesture: object = {}): void {
    const draft = this.#draft;
    if (gesture !== this.#gesture) draft.undo.push(draft.scene);
    if (draft.undo.length > UNDO_STEPS) draft.undo.shift();
    this.#gesture = gesture;
    draft.scene = scene;
    this.restart();
  }

  undo(): void {
    const draft = this.#draft;
    draft.scene = draft.undo.pop() ?? draft.scene;
    this.#gesture = undefined;
    this.restart();
  }

  /** Makes this moment of the followed mode the start of the user's own scene, where it can be edited and saved. */
  async branch(): Promise<void> {
    const { bench, followedMode, lesson } = this;
    this.player.pause();
    await bench.idle();
    const run = bench.runs.find(({ mode }) => mode === followedMode);
    if (!run) return;
    const { now } = bench;
    try {
      const moment = await bench.borrow(() => run.capture(now));
      if (lesson !== this.lesson) return;
      if (lesson === this.opened) this.edit(moment);
      else await this.open(moment, lesson.title);
    } catch (error) {
      this.report({ title: 'This moment cannot be opened.', text: messageOf(error) });
    }
  }

  /** Keeps the moment. There is always at least one mode. */
  compare(modes: readonly Mode[]): void {
    if (modes.length > 0) this.#draft.modes = MODES.filter((mode) => modes.includes(mode));
    this.restart(this.bench.destination);
  }

  follow(mode: Mode): void {
    this.#followedMode = mode;
    this.#changed();
  }

  select(name: string | undefined): void {
    this.selected = name;
    this.#changed();
  }

  lookAhead(seconds: number): void {
    this.horizon = seconds;
    this.#changed();
  }

  report(problem: Problem | undefined): void {
    this.problem = problem;
    this.#changed();
  }

  get #draft(): Draft {
    const { lesson } = this;
    const draft = this.#drafts.get(lesson) ?? { scene: lesson.scene(), modes: lesson.modes ?? MODES, undo: [] };
    this.#drafts.set(lesson, draft);
    return draft;
  }

  #changed(): void {
    if (this.prediction?.name !== this.selected) this.prediction = undefined;
    this.#predict();
    this.changes.next();
  }

  /** Asks once for each moment. The question is put between two steps, about whatever moment that is. */
  #predict(): void {
    const { followed, selected, horizon } = this;
    if (!followed) return;
    const question = [followed, followed.now, selected, horizon];
    if (question.every((part, index) => part === this.#predicted[index])) return;
    this.#predicted = question;
    if (selected === undefined) return;
    const asked = this.bench.borrow(async () => {
      if (this.followed === followed) this.prediction = await predict(followed, selected, horizon);
    });
    // A worker that fails here is reported by the bench.
    asked.catch(() => (this.prediction = undefined));
  }
}
