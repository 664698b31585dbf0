import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** @typedef {'chromium' | 'firefox'} BrowserName */

const BROWSERS = {
  chromium: {
    setting: 'CHROME_BIN',
    debianPackage: 'chromium',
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
    debianPackage: 'firefox-esr',
    commands: ['firefox', 'firefox-esr'],
    macApps: ['Firefox.app/Contents/MacOS/firefox'],
    windowsPrograms: ['Mozilla Firefox/firefox.exe'],
  },
};

/** @type {readonly BrowserName[]} */
export const BROWSER_NAMES = ['chromium', 'firefox'];

export const IS_ROOT = process.getuid?.() === 0;

/** WebGL without a graphics card, and no calls home. */
export const CHROMIUM_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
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

/** @param {string[]} commands */
function onPath(commands) {
  const files = commands.flatMap((command) => [command, `${command}.exe`]);
  return firstFile(process.env.PATH?.split(delimiter) ?? [], files);
}

/**
 * The path of an installed browser.
 * @param {BrowserName} name
 * @returns {string | undefined}
 */
export function findBrowser(name) {
  const { setting, commands, macApps, windowsPrograms } = BROWSERS[name];
  const { env } = process;
  const chosen = env[setting];
  if (chosen) {
    const path = isFile(chosen) ? chosen : onPath([chosen]);
    if (!path) throw new Error(`${setting} is "${chosen}", but there is no such program.`);
    return path;
  }
  return (
    onPath(commands) ??
    firstFile(['/Applications', join(homedir(), 'Applications')], macApps) ??
    firstFile([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], windowsPrograms)
  );
}

/** @param {string[]} debianPackages */
function installCommand(debianPackages) {
  if (process.platform === 'darwin') return 'brew install --cask google-chrome firefox';
  if (process.platform === 'win32') return 'winget install Google.Chrome Mozilla.Firefox';
  if (onPath(['dnf'])) return 'sudo dnf install chromium firefox';
  if (onPath(['pacman'])) return 'sudo pacman -S chromium firefox';
  return `sudo apt-get install ${debianPackages.join(' ')}`;
}

/**
 * Installs those that are missing if this is root on an apt system, and otherwise throws the command to run.
 * @param {readonly BrowserName[]} names
 */
export function requireBrowsers(names) {
  const findMissing = () => names.filter((name) => !findBrowser(name));
  const packages = findMissing().map((name) => BROWSERS[name].debianPackage);
  if (packages.length === 0) return;
  if (IS_ROOT && onPath(['apt-get'])) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    spawnSync('apt-get', ['update'], { env, stdio: 'inherit' });
    spawnSync('apt-get', ['install', '--yes', '--no-install-recommends', ...packages], { env, stdio: 'inherit' });
  }
  const missing = findMissing();
  if (missing.length > 0) {
    throw new Error(`Could not find ${missing.join(' or ')}. Run this, then try again:\n  ${installCommand(packages)}`);
  }
}

/**
 * The browsers to test in: those installed, or both after installing them if there was none.
 * @returns {BrowserName[]}
 */
export function availableBrowsers() {
  if (!BROWSER_NAMES.some(findBrowser)) requireBrowsers(BROWSER_NAMES);
  return BROWSER_NAMES.filter(findBrowser);
}
