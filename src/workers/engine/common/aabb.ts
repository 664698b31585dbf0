/** An axis-aligned bounding box is three minima, then three maxima. */
export const MAX = 3;
export const AABB = 6;
