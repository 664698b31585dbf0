import type { NoData } from 'kollision';

/** A figure that a purchase would change. */
export interface OfferChange {
  readonly label: string;
  readonly before: string;
  readonly after: string;
}

/** A row of the table `offers`. */
export interface Offer {
  readonly label: string;
  readonly description: string;
  /** How often it can be bought. Default: without end. */
  readonly maxLevel?: number;
  /** `level` is how often it has been bought. */
  price(level: number): number;
  /** Whether it would do anything now. Default: always. */
  useful?(): boolean;
  /** What buying it now would change, for the shop to show. */
  changes?(): readonly OfferChange[];
  buy(): void;
}

/** An offer as a page shows it. */
export interface Listing extends Pick<Offer, 'label' | 'description' | 'maxLevel'> {
  readonly key: string;
  readonly price: number;
  readonly level: number;
  /** Neither sold out nor useless. */
  readonly available: boolean;
  readonly affordable: boolean;
  readonly changes?: readonly OfferChange[];
}

export interface ShopService {
  readonly open: boolean;
  readonly coins: number;
  offers(): Listing[];
}

declare module 'kollision' {
  interface Tables {
    offers: Offer;
  }
  interface Services {
    shop: ShopService;
  }
  interface Choices {
    /** An offer's key. It does nothing unless the shop is open and the offer available and affordable. */
    buy: string;
    leaveShop: boolean;
  }
  interface GameEvents {
    /** Asks for coins for the player. */
    earn: { readonly coins: number };
    shopOpened: NoData;
    purchased: { readonly offer: string; readonly price: number };
    shopClosed: NoData;
  }
}
