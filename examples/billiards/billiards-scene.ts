import { clamp, vec, vec3, type NoData, type Path, type Vec3 } from 'kollision';
import type { Binding, KollisionPlugin, Pixel } from 'kollision/phaser';
import Phaser from 'phaser';
import { showStatus } from '../page/page.js';
import { BALL_RADIUS, ballTexture, buildTable, HEAD_SPOT, HEIGHT, rack, WIDTH } from './table.js';

declare module 'kollision' {
  interface Kinds {
    ball: { number: number };
    pocket: NoData;
  }
}

const DRAG = 0.9;
/** Speeds in pixels a second. */
const [AT_REST, SOFTEST, HARDEST] = [6, 120, 2200];
const SPEED_PER_PIXEL = 3.5;

export class BilliardsScene extends Phaser.Scene {
  declare kollision: KollisionPlugin;
  cueBall!: Binding;
  /** The path that the cue ball would take, while it can be played. */
  prediction: Path | undefined;
  private guide!: Phaser.GameObjects.Graphics;
  private shot: Vec3 = vec.zero;
  private shots = 0;
  private rolling = false;

  create(): void {
    this.kollision.open({ bounds: { x: 0, y: 0, width: WIDTH, height: HEIGHT } });
    const { world } = this.kollision;
    world.kind('ball', { drag: DRAG, restitution: 0.95 });
    world.kind('pocket', { immovable: true });
    world.rule('ball', 'pocket', { response: 'pass', remove: ['ball'] });
    world.onUpdate(() => this.watchBalls());

    buildTable(this, this.kollision);
    this.guide = this.add.graphics();
    this.cueBall = this.addBall(0, HEAD_SPOT);
    for (const ball of rack()) this.addBall(ball.number, ball);
    this.shots = 0;
    this.rolling = false;
    this.aim(0, 1600);
    this.listen();
    this.report();
  }

  private addBall(number: number, { x, y }: Pixel): Binding {
    const sprite = this.add.image(x, y, ballTexture(this, number)).setDisplaySize(2 * BALL_RADIUS, 2 * BALL_RADIUS);
    return this.kollision.bind(sprite, { kind: 'ball', shape: 'circle', data: { number } });
  }

  private listen(): void {
    const point = ({ worldX, worldY }: Phaser.Input.Pointer): void => {
      const offset = vec.sub(vec3(worldX, worldY), this.cueBall.body.position);
      this.aim(vec.angle(offset), SPEED_PER_PIXEL * vec.length(offset));
    };
    const nudge = (turn: number, harder: number) => (): void =>
      this.aim(vec.angle(this.shot) + turn, vec.length(this.shot) + harder);
    this.input.on('pointermove', point).on('pointerdown', point);
    this.input.on('pointerup', () => this.play());
    this.input.keyboard
      ?.on('keydown-LEFT', nudge(-0.01, 0))
      .on('keydown-RIGHT', nudge(0.01, 0))
      .on('keydown-UP', nudge(0, 100))
      .on('keydown-DOWN', nudge(0, -100))
      .on('keydown-SPACE', () => this.play());
  }

  private aim(angle: number, speed: number): void {
    this.shot = vec.fromAngle(angle, clamp(speed, SOFTEST, HARDEST));
    this.prediction = undefined;
    if (this.rolling) return;
    const { shot } = this;
    // Drag slows all balls alike, so they roll along the path that they would fly in 1 / drag seconds without it.
    this.cueBall.predictPath({ seconds: 1 / DRAG, velocity: shot, maxHits: 4 }, (path) => {
      if (!this.rolling && shot === this.shot) this.showPath(path);
    });
  }

  private showPath(path: Path): void {
    this.prediction = path;
    const { guide } = this;
    guide.clear();
    path.points.slice(1).forEach(({ x, y }, leg) => {
      const from = path.points[leg];
      guide.lineStyle(2, 0xffffff, 0.85 - 0.16 * leg).lineBetween(from.x, from.y, x, y);
      guide.strokeCircle(x, y, BALL_RADIUS);
    });
    for (const { body, normal } of path.hits) {
      if (!body.is('ball')) continue;
      const end = vec.addScaled(body.position, normal, 5 * BALL_RADIUS);
      guide.lineStyle(3, 0xffc247, 0.9).lineBetween(body.position.x, body.position.y, end.x, end.y);
    }
  }

  private play(): void {
    if (this.rolling) return;
    this.cueBall.setVelocity(this.shot.x, this.shot.y);
    this.rolling = true;
    this.shots++;
    this.prediction = undefined;
    this.guide.clear();
    this.report();
  }

  private watchBalls(): void {
    const balls = this.kollision.world.bodies('ball');
    if (!this.rolling || balls.some((ball) => vec.length(ball.velocity) > AT_REST)) return;
    for (const ball of balls) ball.setVelocity(vec.zero);
    if (!this.cueBall.body.alive) {
      let spot = vec3(HEAD_SPOT.x, HEAD_SPOT.y);
      const taken = (): boolean => balls.some(({ position }) => vec.distance(position, spot) <= 2 * BALL_RADIUS);
      while (taken()) spot = vec3(spot.x + 1, spot.y);
      this.cueBall = this.addBall(0, spot);
    }
    this.rolling = false;
    this.aim(vec.angle(this.shot), vec.length(this.shot));
    this.report();
  }

  private report(): void {
    const left = this.kollision.world.bodies('ball').filter(({ data }) => data.number > 0).length;
    const turn = this.rolling ? 'Rolling' : left > 0 ? 'Your shot' : 'Cleared';
    showStatus(`${turn} · Balls: ${left} · Shots: ${this.shots}`);
  }
}
