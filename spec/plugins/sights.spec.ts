import { vec, type Vec3 } from 'kollision';
import { sights } from 'kollision/plugins';
import { addHulk, addRock, at, damageTo, destroy, emptyField } from './fixture.js';

describe('the sights', () => {
  it('mark the point at which a shot meets the target', () => {
    const { test, game } = emptyField('arena', [sights]);
    const hulk = addHulk(game, at(70, -20), at(0, 30));
    const lead = () => (test.markers.get('sights/lead') as { at: Vec3 }).at;
    for (let step = 0; step < 10; step++) {
      test.step();
      test.aim(lead());
    }
    expect(test.markers.get('sights/target')).toEqual(jasmine.objectContaining({ at: hulk }));
    expect(vec.distance(lead(), hulk.position) / 30).toBeCloseTo(vec.length(lead()) / 150, 9);
    test.press('fire');
    test.run(0.6);
    expect(damageTo(test, hulk)).toBe(10);
  });

  it('mark no hostile behind the ship', () => {
    const { test, game } = emptyField('arena', [sights]);
    addHulk(game, at(-40));
    test.step();
    expect([...test.markers.keys()]).toEqual([]);
  });

  it('warn of a collision with its true time, until the course is clear', () => {
    const { test, game } = emptyField('arena', [sights]);
    const rock = addRock(game, 'large', at(2.9 + 7.4 + 14 * 2.5), at(-14));
    test.run(0.4);
    expect(test.markers.has('sights/warning')).toBeFalse();
    test.run(0.9);
    expect(test.markers.get('sights/warning')).toEqual(jasmine.objectContaining({ at: rock, label: '1.2 s' }));
    test.hold('moveY');
    test.run(0.4);
    expect(test.markers.has('sights/warning')).toBeFalse();
  });

  it('show a crosshair and warn of the edge in Deep Space, until the ship is gone', () => {
    const { test, game, ship } = emptyField('deep', [sights]);
    test.hold('moveY');
    test.run(1.5);
    expect([...test.markers.keys()].sort()).toEqual(['sights/crosshair', 'sights/warning']);
    destroy(game, ship);
    test.step(2);
    expect(test.markers.size).toBe(0);
  });
});
