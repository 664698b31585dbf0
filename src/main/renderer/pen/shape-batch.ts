import Phaser from 'phaser';

type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;
type NodeManager = Phaser.Renderer.WebGL.RenderNodes.RenderNodeManager;

/** How the fragment shader fills the unit circle of a shape's (u, v). */
export const FILL = Object.freeze({ solid: 0, glow: 1, ball: 2 });

const NAME = 'KollisionShapes';
const FLOATS_PER_VERTEX = 7;

const VERTEX_SHADER = `
precision highp float;
uniform mat4 uProjectionMatrix;
attribute vec2 inPosition;
attribute vec4 inShape;
attribute vec4 inTint;
varying vec4 shape;
varying vec4 tint;
void main() {
  gl_Position = uProjectionMatrix * vec4(inPosition, 1.0, 1.0);
  shape = inShape;
  tint = vec4(inTint.bgr * inTint.a, inTint.a);
}`;

// Colours are premultiplied, so one without alpha adds light: glows and solids share one sorted draw call.
const FRAGMENT_SHADER = `
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
varying vec4 shape;
varying vec4 tint;
void main() {
  float inside = 1.0 - length(shape.xy);
  float cover = clamp(inside * shape.z, 0.0, 1.0);
  if (shape.w < 0.5) {
    gl_FragColor = tint * cover;
  } else if (shape.w < 1.5) {
    gl_FragColor = vec4(tint.rgb * cover * cover, 0.0);
  } else {
    float away = length(shape.xy + vec2(0.35, 0.4)) / 1.55;
    vec3 lit = mix(tint.rgb, vec3(tint.a), max(0.0, 0.45 - away * 1.5));
    gl_FragColor = vec4(lit * min(1.0, 1.0 - (away - 0.3) * 0.85), tint.a) * cover;
  }
}`;

/** Phaser 3 has no render nodes, and a game on it loads this file if its bundler keeps unused modules, as in development. */
const TriangleBatch = Phaser.Renderer.WebGL.RenderNodes?.BatchHandlerTriFlat ?? Object;

/** A render node that takes vertices straight into its buffer, where Graphics would record and replay commands. */
export class ShapeBatch extends TriangleBatch {
  private floats = new Float32Array(0);
  private words = new Uint32Array(0);
  private indices = new Uint16Array(0);
  private tint = 0;
  private sharpness = 1;
  private fill = 0;

  static of(manager: NodeManager): ShapeBatch {
    if (!manager.hasNode(NAME)) manager.addNode(NAME, new ShapeBatch(manager));
    return manager.getNode(NAME) as ShapeBatch;
  }

  private constructor(manager: NodeManager) {
    super(manager, {
      name: NAME,
      shaderName: NAME,
      vertexSource: VERTEX_SHADER,
      fragmentSource: FRAGMENT_SHADER,
      shaderAdditions: [],
      vertexBufferLayout: {
        usage: 'DYNAMIC_DRAW',
        layout: [
          { name: 'inPosition', size: 2 },
          { name: 'inShape', size: 4 },
          { name: 'inTint', size: 4, type: 'UNSIGNED_BYTE', normalized: true },
        ],
      },
    } as Phaser.Types.Renderer.WebGL.RenderNodes.BatchHandlerConfig);
  }

  /** Starts a convex shape, whose `corners` vertices must follow. `sharpness` is its radius in canvas pixels. */
  begin(context: DrawingContext, corners: number, color: number, alpha: number, fill: number, sharpness: number): void {
    if (this.instanceCount + corners > this.instancesPerBatch) this.run(context);
    if (this.instanceCount === 0) {
      this.manager.setCurrentBatchNode(this, context);
      const { buffer } = this.vertexBufferLayout;
      this.floats = buffer.viewF32 as Float32Array<ArrayBuffer>;
      this.words = buffer.viewU32 as Uint32Array<ArrayBuffer>;
      this.indices = this.indexBuffer.viewU16 as Uint16Array<ArrayBuffer>;
    }
    const { indices, vertexCount: first } = this;
    for (let corner = 2, at = 3 * this.instanceCount; corner < corners; corner++) {
      indices[at++] = first;
      indices[at++] = first + corner - 1;
      indices[at++] = first + corner;
    }
    this.instanceCount += corners - 2;
    this.setColor(color, alpha);
    this.fill = fill;
    this.sharpness = sharpness;
  }

  /** For the vertices that follow. */
  setColor(color: number, alpha: number): void {
    this.tint = ((alpha >= 1 ? 255 : alpha > 0 ? alpha * 255 : 0) << 24) | (color & 0xffffff);
  }

  vertex(x: number, y: number, u: number, v: number): void {
    const { floats } = this;
    const at = FLOATS_PER_VERTEX * this.vertexCount++;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = u;
    floats[at + 3] = v;
    floats[at + 4] = this.sharpness;
    floats[at + 5] = this.fill;
    this.words[at + 6] = this.tint;
  }
}
