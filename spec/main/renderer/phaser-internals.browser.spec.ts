import { Stage } from 'kollision/phaser';
import Phaser from 'phaser';
import { CustomGameObject, renderOnCanvas } from '../../../src/main/renderer/pen/phaser-internals.js';
import { addBox, destroyed, nextFrame, photograph, RENDERERS } from '../screen.js';

class Probe extends CustomGameObject {
  drawOnWebGL = jasmine.createSpy('drawOnWebGL');
  drawOnCanvas = jasmine.createSpy('drawOnCanvas');
}

for (const renderer of RENDERERS) {
  describe(`Phaser's internals on ${renderer}`, () => {
    let box: HTMLElement;
    let stage: Stage;
    let probe: Probe;

    beforeEach(async () => {
      box = addBox(20, 20);
      stage = await Stage.create(box, { renderer, background: 0 });
      probe = stage.scene.add.existing(new Probe(stage.scene, 'Probe'));
    });

    afterEach(async () => {
      const gone = destroyed(stage.scene.game);
      stage.destroy();
      await gone;
      box.remove();
    });

    it('sort a custom object at depth 0, and ask it to render', async () => {
      const { add, children, cameras, game } = stage.scene;
      const [front, back] = [1, -1].map((depth) => add.rectangle().setDepth(depth));
      await nextFrame(game);
      expect(children.list.map((object) => [back, probe, front].indexOf(object as Probe))).toEqual([0, 1, 2]);
      if (renderer === 'canvas') expect(probe.drawOnCanvas).toHaveBeenCalledWith(game.renderer, cameras.main);
      else expect(probe.drawOnWebGL).toHaveBeenCalledWith(jasmine.any(Phaser.Renderer.WebGL.DrawingContext));
    });

    if (renderer === 'canvas') {
      it('render an object that is off the display list', async () => {
        const square = new Phaser.GameObjects.Rectangle(stage.scene, 10, 10, 20, 20, 0xff0000);
        probe.drawOnCanvas.and.callFake((canvas, camera) => renderOnCanvas(square, canvas, camera));
        expect((await photograph(stage.scene.game))(10, 10)).toEqual([255, 0, 0]);
      });
    }
  });
}
