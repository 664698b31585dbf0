interface FuzzParameters {
  readonly seed: number;
  readonly numRuns: number;
}

const FIXED_SEED = 20_240_229;

// Browsers have no environment, so they always make the short run.
const environment = typeof process === 'undefined' ? {} : process.env;

/**
 * Parameters for `fc.assert`: `shortRuns` cases from a fixed seed, so that CI is quick and repeatable.
 * `npm run fuzz` multiplies the count and chooses the seed.
 */
export function fuzzParameters(shortRuns: number = 100): FuzzParameters {
  return {
    seed: Number(environment.FUZZ_SEED ?? FIXED_SEED),
    numRuns: shortRuns * Number(environment.FUZZ_FACTOR ?? 1),
  };
}
