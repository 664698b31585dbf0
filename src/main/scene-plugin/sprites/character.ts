import { quat, vec, vec3, type Vec3 } from '../../../math/index.js';
import type { Pixel } from '../../pixels.js';
import type { Body, Game } from '../../runtime/api/index.js';
import { isImmovable } from '../plane.js';
import { areaOf } from '../shapes/figure.js';
import { ringsOf } from '../shapes/rings.js';
import type { CharacterOptions } from './binding.js';
import { flattest, groundAt, type Touch } from './sides.js';

/** A ledge that it is on its way up. */
interface Climb {
  readonly ledge: Touch;
  readonly top: number;
  readonly direction: number;
  /** Where its middle is over the ledge. */
  readonly endX: number;
}

/** Its extent in the world. */
interface Stance {
  readonly feet: Vec3;
  readonly halfWidth: number;
  readonly stepHeight: number;
}

const DEFAULT_SLOPE = (50 * Math.PI) / 180;
/** Pixels of play in looking for ground and ledges. */
const SKIN = 0.5;
/** The look downwards is a flight so short that nothing else moves in it. */
const PROBE_SECONDS = 1e-4;
/** A wall is upright if its normal has less than this along y. */
const UPRIGHT = 0.05;

/**
 * Picks a body's velocity for each step, so that it runs along the ground. The engine still moves it, so it pushes and
 * is pushed, and never tunnels. On the ground its weight acts along the normal, and so cannot make it creep.
 */
export class Character {
  readonly #game: Game;
  readonly #body: Body;
  readonly #maxSlope: number;
  readonly #stepHeight: number | undefined;
  #speed: number;
  /** What it keeps of a platform's speed while in the air. */
  #carried = 0;
  /** How fast the ground fell, if it ran on any in the last step. */
  #groundFall: number | undefined;
  /** The ground that it was put back on after the last step. */
  #regained: Touch | undefined;
  #ledgeAhead: Pick<Climb, 'ledge' | 'top'> | undefined;
  #climb: Climb | undefined;

  constructor(game: Game, body: Body, { maxSlope = DEFAULT_SLOPE, stepHeight }: CharacterOptions) {
    this.#game = game;
    this.#body = body;
    this.#maxSlope = maxSlope;
    this.#stepHeight = stepHeight;
    this.#speed = body.velocity.x;
  }

  /** Of two floors, as at the foot of a slope, the one that it is running into. */
  get footing(): Touch | undefined {
    const floors = this.#body.touching.filter((touch) => this.#isWalkable(touch));
    const rise = ({ normal }: Touch): number => -normal.x * this.#speed;
    const ahead = this.#speed === 0 ? flattest(floors) : floors.sort((first, second) => rise(second) - rise(first))[0];
    return this.#climb?.ledge ?? ahead ?? this.#regained;
  }

  /** It has been put somewhere else. */
  letGo(): void {
    this.#groundFall = this.#regained = this.#ledgeAhead = this.#climb = undefined;
  }

  /** `wanted.x` holds until the next is given. A `wanted.y` below 0 is a jump. */
  steer(wanted: Partial<Pixel>, gravityScale: number): void {
    const body = this.#body;
    const stance = this.#stance();
    const speed = (this.#speed = wanted.x ?? this.#speed);
    const climb = this.#climb;
    if (climb && (speed * climb.direction <= 0 || (stance.feet.x - climb.endX) * climb.direction >= 0)) {
      this.#regained = stance.feet.y <= climb.top + SKIN ? climb.ledge : undefined;
      this.#climb = undefined;
    }
    const { footing } = this;
    const wall = body.touching.find((touch) => !this.#isWalkable(touch) && touch.normal.x * speed < 0);
    const ground = footing && groundAt(stance.feet, footing).velocity;
    this.#carried = ground?.x ?? this.#carried;
    if (footing && ground && !((wanted.y ?? 0) < 0)) {
      const weight = (this.#game.world.gravity?.y ?? 0) * gravityScale * this.#game.dt;
      body.set({ gravityScale: 0 });
      body.setVelocity(vec.add(vec3(ground.x, ground.y), this.#stride(footing, wall, stance, weight)));
      this.#groundFall = ground.y;
      this.#regained = undefined;
      this.#lookForLedge(wall ?? footing, stance);
      if (!this.#climb) this.#keepOnGround(stance);
      return;
    }
    // Running off an edge or a ramp neither throws it up nor pulls it down.
    const fall = wanted.y === undefined ? this.#groundFall : wanted.y + Math.min(0, ground?.y ?? 0);
    if (this.#groundFall !== undefined) body.set({ gravityScale });
    this.letGo();
    // On a slope that is too steep it slides, unless it steers away.
    const slides = body.touching.some(({ normal }) => normal.y < -UPRIGHT && normal.x * speed <= 0) && !ground;
    body.setVelocity(vec3(slides ? body.velocity.x : speed + this.#carried, fall ?? body.velocity.y));
  }

  #isWalkable({ normal }: Touch): boolean {
    return -normal.y >= Math.cos(this.#maxSlope) - 1e-9;
  }

  #stance(): Stance {
    const { shapes, position, orientation } = this.#body;
    const corners = shapes.flatMap(ringsOf).flat();
    const { x, y, width, height } = areaOf(corners.map((corner) => quat.rotate(orientation, corner)));
    const feet = vec.add(position, vec3(x + width / 2, y + height));
    return { feet, halfWidth: width / 2, stepHeight: this.#stepHeight ?? height / 4 };
  }

  /** Its velocity relative to the ground. `weight` is the speed that gravity adds in a step. */
  #stride({ normal }: Touch, wall: Touch | undefined, { feet, halfWidth }: Stance, weight: number): Vec3 {
    const speed = this.#speed;
    const direction = Math.sign(speed);
    if (wall && this.#ledgeAhead && this.#ledgeAhead.top < feet.y - SKIN)
      this.#climb = { ...this.#ledgeAhead, direction, endX: feet.x + direction * halfWidth };
    if (this.#climb) {
      const rise = (this.#climb.top - SKIN / 4 - feet.y) / this.#game.dt;
      return vec3(speed, Math.max(rise, -2 * Math.abs(speed)));
    }
    const press = vec.scale(normal, -weight);
    if (!wall) return vec.add(press, vec3(speed, (-speed * normal.x) / normal.y));
    // It only leans on what it cannot move, since at full speed it would slide up a steep face.
    const leans = isImmovable(wall.body) && wall.normal.y < -UPRIGHT;
    return vec.add(press, vec3(leans ? direction * Math.min(Math.abs(speed), weight / 4) : speed, 0));
  }

  /** Looks down just in front of where the step will take it, for something of the kind that it touches. */
  #lookForLedge({ body: { kind } }: Touch, { feet, halfWidth, stepHeight }: Stance): void {
    this.#ledgeAhead = undefined;
    if (this.#speed === 0 || stepHeight === 0) return;
    const ahead = this.#speed * this.#game.dt + Math.sign(this.#speed) * (halfWidth + SKIN);
    const origin = vec.add(feet, vec3(ahead, -stepHeight - SKIN));
    const ray = { origin, direction: vec.unitY, maxDistance: stepHeight, kinds: [kind], except: this.#body };
    this.#game.query.rayCast(ray, (found) => {
      if (!found || found.distance === 0 || !isImmovable(found.body)) return;
      const ledge = { body: found.body, normal: vec.negate(found.normal) };
      if (this.#isWalkable(ledge)) this.#ledgeAhead = { ledge, top: found.point.y };
    });
  }

  /** If the step takes it off the ground, over a crest or down a stair, puts it back. */
  #keepOnGround({ stepHeight }: Stance): void {
    const body = this.#body;
    const reach = Math.max(stepHeight, 2 * Math.abs(this.#speed) * this.#game.dt * Math.tan(this.#maxSlope)) + SKIN;
    const velocity = vec3(0, reach / PROBE_SECONDS);
    this.#game.query.path(body, { horizon: PROBE_SECONDS, velocity, maxHits: 1 }, ({ hits: [hit] }) => {
      // A hit that did not slow it was with something that it passes through.
      if (!hit || hit.velocity.y === velocity.y || this.#groundFall === undefined || this.footing) return;
      const floor = { body: hit.body, normal: vec.negate(hit.normal) };
      if (!this.#isWalkable(floor)) return;
      body.place(vec.addScaled(body.position, velocity, hit.time));
      this.#regained = floor;
    });
  }
}
