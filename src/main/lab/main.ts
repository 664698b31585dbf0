import '../game/styles/theme.css';
import './styles/page.css';
import './styles/controls.css';
import './styles/bench.css';
import './styles/tools.css';
import { Stage } from '../renderer/stage.js';
import { EXPERIMENTS } from './experiments/index.js';
import { messageOf } from './format.js';
import { HAND_OVER_HASH } from '../hand-over/index.js';
import { Lab } from './lab.js';
import { mountCameraPanel } from './panels/camera-panel.js';
import { byId, setAttribute, type Panel } from './panels/dom.js';
import { mountEventList } from './panels/event-list.js';
import { mountFigures } from './panels/figures.js';
import { mountFiles, openFromGame } from './panels/files.js';
import { mountInspector } from './panels/inspector.js';
import { mountLesson } from './panels/lesson-panel.js';
import { mountModes } from './panels/modes.js';
import { mountNavigation, showAddressed } from './panels/navigation.js';
import { mountProblem, showProblem } from './panels/problem.js';
import { mountReadings } from './panels/readings.js';
import { mountTransport } from './panels/transport.js';
import { followPointer } from './view/pointer.js';
import { StageView } from './view/stage-view.js';

/** While the scene moves, text is brought up to date no faster than it can be read. */
const REFRESH_MS = 100;

function keepRefreshed(lab: Lab, panels: readonly Panel[]): void {
  let [last, lastReadable, wasPlaying] = [0, 0, false];
  lab.changes.subscribe(() => {
    const { bench, player, runs } = lab;
    const now = performance.now();
    const moving = bench.busy || player.playing;
    setAttribute(byId('lab'), 'aria-busy', bench.busy && !player.playing);
    const due = now - (runs.length > 0 ? lastReadable : last) >= REFRESH_MS;
    if (moving && !due && player.playing === wasPlaying) return;
    [last, wasPlaying] = [now, player.playing];
    if (runs.length > 0) lastReadable = now;
    for (const refresh of panels) refresh();
  });
}

async function start(): Promise<void> {
  const stage = await Stage.create(byId('canvas'));
  const lab = new Lab(EXPERIMENTS[0].lessons[0]);
  const view = new StageView(lab, stage, byId('panes'));
  stage.onFrame((seconds) => lab.player.tick(seconds));
  followPointer(stage.canvas, lab, view);
  mountCameraPanel(view);
  mountFiles(lab);
  keepRefreshed(lab, [
    mountProblem(lab),
    mountLesson(lab),
    mountModes(lab),
    mountTransport(lab),
    mountReadings(lab, view),
    mountFigures(lab),
    mountEventList(lab, view),
    mountInspector(lab),
  ]);
  // The address keeps naming the game, so that a reload asks it for the same moment again.
  const fromGame = (): boolean => location.hash === HAND_OVER_HASH;
  mountNavigation(lab, fromGame);
  showAddressed(lab);
  if (fromGame()) await openFromGame(lab);
}

start().catch((error: unknown) => showProblem({ title: 'The Lab cannot start.', text: messageOf(error) }, false));
