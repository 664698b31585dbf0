import type { Host } from 'kollision';
import type { Listing } from 'kollision/plugins';
import { pluginSources } from '../plugin-sources.js';
import { byId, element, formatNumber, setAttribute, setText } from './dom.js';

/** Purchases go to the game as input, so the screen shows them a step later, and a replay repeats them. */
export class ShopScreen {
  private host: Host | undefined;
  private readonly list = byId('offers');

  constructor() {
    byId('leave-shop').addEventListener('click', () => this.host?.choose('leaveShop', true));
  }

  update(host: Host): void {
    this.host = host;
    const shop = host.game.use('shop');
    const { wave, hull, maxHull } = pluginSources().builtIn.standing(host.game);
    setText(byId('shop-coins'), `${formatNumber(shop.coins)} ${shop.coins === 1 ? 'coin' : 'coins'}`);
    setText(byId('shop-ship'), `Wave ${wave} cleared. Hull ${Math.ceil(hull)} of ${maxHull}.`);
    setText(byId('leave-shop'), `Start wave ${wave + 1}`);

    const offers = shop.offers();
    // Buttons are kept and changed in place, or the focus would be lost with each purchase.
    while (this.list.childElementCount > offers.length) this.list.lastElementChild?.remove();
    offers.forEach((offer, at) => draw(this.list.children[at] ?? this.addButton(), offer));
  }

  private addButton(): Element {
    const button = element(
      'button',
      { type: 'button', class: 'offer' },
      ...(['strong', 'b', 'span'] as const).map((tag) => element(tag)),
    );
    button.addEventListener('click', () => {
      if (button.getAttribute('aria-disabled') === 'false') this.host?.choose('buy', button.value);
    });
    return this.list.appendChild(button);
  }
}

function draw(
  button: Element,
  { key, label, description, price, level, maxLevel, available, affordable }: Listing,
): void {
  const [name, cost, text] = button.children;
  setAttribute(button, 'value', key);
  setAttribute(button, 'aria-disabled', !(available && affordable));
  setText(name, maxLevel && maxLevel > 1 ? `${label} ${level}/${maxLevel}` : label);
  setText(cost, available ? `${price} coins` : level === maxLevel ? 'Sold out' : 'Not needed');
  setText(text, description);
}
