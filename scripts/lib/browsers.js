import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** @typedef {'chromium' | 'firefox'} BrowserName */

const BROWSERS = {
  chromium: {
    setting: 'CHROME_BIN',
    packages: { debian: 'chromium', brew: 'google-chrome', winget: 'Google.Chrome' },
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    macApps: ['Google Chrome.app/Contents/MacOS/Google Chrome', 'Chromium.app/Contents/MacOS/Chromium'],
    windowsPrograms: [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ],
  },
  firefox: {
    setting: 'FIREFOX_BIN',
    packages: { debian: 'firefox-esr', brew: 'firefox', winget: 'Mozilla.Firefox' },
    commands: ['firefox', 'firefox-esr'],
    macApps: ['Firefox.app/Contents/MacOS/firefox'],
    windowsPrograms: ['Mozilla Firefox/firefox.exe'],
  },
};

/** @type {readonly BrowserName[]} */
export const BROWSER_NAMES = ['chromium', 'firefox'];

/**
 * @typedef {object} Machine
 * @property {Record<string, string | undefined>} env
 * @property {string} platform
 * @property {boolean} isRoot
 * @property {string[]} applicationFolders Where macOS keeps programs.
 * @property {(args: string[]) => void} aptGet
 */

/** @type {Machine} */
export const THIS_MACHINE = {
  env: process.env,
  platform: process.platform,
  isRoot: process.getuid?.() === 0,
  applicationFolders: ['/Applications', join(homedir(), 'Applications')],
  aptGet(args) {
    spawnSync('apt-get', args, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }, stdio: 'inherit' });
  },
};

/** Chromium heeds only the last such list, so this repeats what matters of Playwright's. */
const DISABLED_FEATURES = [
  // Two hidden pages for each window, which take a second to load.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  // These call home.
  ...[
    'AimEnabled',
    'LensOverlay',
    'MediaRouter',
    'NetworkTimeServiceQuerying',
    'OptimizationHints',
    'PreconnectToSearch',
  ],
  // These get in a driver's way.
  ...['AvoidCorsURLLoaderRestartOnRedirect', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose'],
  ...['HttpsFirstBalancedModeAutoEnable', 'HttpsUpgrades', 'PaintHolding', 'SuppressFullscreenFromUnfocusedView'],
  ...['TcpPortRandomizationWin', 'ThirdPartyStoragePartitioning'],
];

/** WebGL without a graphics card, and no calls home. */
export const CHROMIUM_FLAGS = [
  // For WebGL alone: drawing the whole window through SwiftShader takes three times the work.
  '--use-angle=swiftshader-webgl',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
];

/** @param {string} path */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {(string | undefined)[]} folders @param {string[]} files */
function firstFile(folders, files) {
  return files.flatMap((file) => folders.flatMap((folder) => (folder ? [join(folder, file)] : []))).find(isFile);
}

/** @param {string[]} commands @param {Machine} machine */
function onPath(commands, { env }) {
  const files = commands.flatMap((command) => [command, `${command}.exe`]);
  return firstFile(env.PATH?.split(delimiter) ?? [], files);
}

/**
 * The path of an installed browser.
 * @param {BrowserName} name
 * @returns {string | undefined}
 */
export function findBrowser(name, machine = THIS_MACHINE) {
  const { setting, commands, macApps, windowsPrograms } = BROWSERS[name];
  const { env } = machine;
  const chosen = env[setting];
  if (chosen) {
    const path = isFile(chosen) ? chosen : onPath([chosen], machine);
    if (!path) throw new Error(`${setting} is "${chosen}", but there is no such program.`);
    return path;
  }
  return (
    onPath(commands, machine) ??
    firstFile(machine.applicationFolders, macApps) ??
    firstFile([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], windowsPrograms)
  );
}

/** @param {readonly BrowserName[]} names @param {Machine} machine */
function installCommand(names, machine) {
  /** @param {'debian' | 'brew' | 'winget'} manager */
  const packages = (manager) => names.map((name) => BROWSERS[name].packages[manager]).join(' ');
  if (machine.platform === 'darwin') return `brew install --cask ${packages('brew')}`;
  if (machine.platform === 'win32') return `winget install ${packages('winget')}`;
  if (onPath(['dnf'], machine)) return `sudo dnf install ${names.join(' ')}`;
  if (onPath(['pacman'], machine)) return `sudo pacman -S ${names.join(' ')}`;
  // Ubuntu has these browsers only as snaps.
  if (onPath(['snap'], machine)) return `sudo snap install ${names.join(' ')}`;
  return `sudo apt-get install ${packages('debian')}`;
}

/**
 * Installs those that are missing if this is root on an apt system, and otherwise throws the command to run.
 * @param {readonly BrowserName[]} names
 */
export function requireBrowsers(names, machine = THIS_MACHINE) {
  const findMissing = () => names.filter((name) => !findBrowser(name, machine));
  const packages = findMissing().map((name) => BROWSERS[name].packages.debian);
  if (packages.length > 0 && machine.isRoot && onPath(['apt-get'], machine)) {
    machine.aptGet(['update']);
    machine.aptGet(['install', '--yes', '--no-install-recommends', ...packages]);
  }
  const missing = findMissing();
  if (missing.length === 0) return;
  const command = installCommand(missing, machine);
  throw new Error(`Could not find ${missing.join(' or ')}. Run this, then try again:\n  ${command}`);
}

/**
 * The browsers to test in: those installed, or both after installing them if there was none.
 * @returns {BrowserName[]}
 */
export function availableBrowsers(machine = THIS_MACHINE) {
  const findInstalled = () => BROWSER_NAMES.filter((name) => findBrowser(name, machine));
  if (findInstalled().length === 0) requireBrowsers(BROWSER_NAMES, machine);
  return findInstalled();
}
