import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { availableBrowsers, CHROMIUM_FLAGS, findBrowser, THIS_MACHINE } from './scripts/lib/browsers.js';
import { specFiles } from './scripts/lib/spec-files.js';
import { compilation } from './webpack.config.js';

const PATIENCE_MS = 300_000;

/** scripts/karma.ts sets `pick`, `browsers` and `singleRun` from its arguments. */
export default function configure(config) {
  const { paths, name } = config.pick ?? {};
  const specs = specFiles('browser', paths);
  if (specs.length === 0) throw new Error('None of those files runs in a browser.');

  const browsers = config.browsers.length > 0 ? config.browsers : availableBrowsers();
  if (browsers.includes('chromium')) process.env.CHROME_BIN = findBrowser('chromium');
  if (browsers.includes('firefox')) process.env.FIREFOX_BIN = findBrowser('firefox');

  // A folder for each run, so that several can run at once.
  const bundles = mkdtempSync(join(tmpdir(), 'kollision-karma-'));
  process.on('exit', () => rmSync(bundles, { recursive: true, force: true }));
  // Karma warns of a pattern that matches nothing yet.
  writeFileSync(join(bundles, 'placeholder'), '');

  config.set({
    frameworks: ['jasmine', 'webpack'],
    plugins: ['karma-jasmine', 'karma-webpack', 'karma-chrome-launcher', 'karma-firefox-launcher'],
    files: [
      ...specs.map((pattern) => ({ pattern, type: 'js', watched: false })),
      // The worker's chunks, and the files that specs read through spec/support/files.ts.
      { pattern: join(bundles, '**/*'), included: false, watched: false, nocache: true },
      { pattern: '{spec,schema}/**/!(*.ts)', included: false, watched: false, nocache: true },
    ],
    preprocessors: Object.fromEntries(specs.map((file) => [file, ['webpack']])),
    webpack: {
      ...compilation({ development: true }),
      devtool: false,
      output: { path: bundles },
      stats: 'errors-warnings',
    },
    client: {
      args: name ? ['--grep', name] : [],
      jasmine: { timeoutInterval: 120_000 },
    },
    reporters: ['dots'],
    logLevel: config.LOG_WARN,

    browsers,
    customLaunchers: {
      chromium: {
        base: 'ChromeHeadless',
        flags: [...CHROMIUM_FLAGS, '--remote-debugging-port=0', ...(THIS_MACHINE.isRoot ? ['--no-sandbox'] : [])],
      },
      firefox: { base: 'FirefoxHeadless' },
    },
    hostname: '127.0.0.1',
    listenAddress: '127.0.0.1',
    // A long synchronous spec keeps the browser from answering.
    captureTimeout: PATIENCE_MS,
    browserSocketTimeout: PATIENCE_MS,
    browserDisconnectTimeout: 60_000,
    pingTimeout: PATIENCE_MS,
    browserNoActivityTimeout: PATIENCE_MS,
  });
}
