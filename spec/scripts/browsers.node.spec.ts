import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { availableBrowsers, findBrowser, requireBrowsers, type Machine } from '../../scripts/lib/browsers.js';

describe('The browser finder', () => {
  let disk: string;
  let machine: Machine;
  let aptCalls: string[];

  function add(path: string) {
    const file = join(disk, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '');
    return file;
  }

  beforeEach(() => {
    disk = mkdtempSync(join(tmpdir(), 'kollision-browsers-'));
    aptCalls = [];
    machine = {
      env: { PATH: [join(disk, 'local'), join(disk, 'bin')].join(delimiter), PROGRAMFILES: join(disk, 'Programs') },
      platform: 'linux',
      isRoot: false,
      applicationFolders: [join(disk, 'Applications')],
      aptGet(args) {
        aptCalls.push(args.join(' '));
        for (const name of ['chromium', 'firefox-esr']) if (args.includes(name)) add(`bin/${name}`);
      },
    };
  });
  afterEach(() => rmSync(disk, { recursive: true }));

  for (const [name, path] of [
    ['chromium', 'bin/chromium'],
    ['chromium', 'local/google-chrome'],
    ['chromium', 'Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
    ['chromium', 'Programs/Google/Chrome/Application/chrome.exe'],
    ['firefox', 'bin/firefox-esr'],
    ['firefox', 'bin/firefox.exe'],
    ['firefox', 'Applications/Firefox.app/Contents/MacOS/firefox'],
    ['firefox', 'Programs/Mozilla Firefox/firefox.exe'],
  ] as const) {
    it(`finds ${path}, and is content with one browser`, () => {
      const file = add(path);
      expect(findBrowser(name, machine)).toBe(file);
      expect(availableBrowsers(machine)).toEqual([name]);
    });
  }

  it('prefers CHROME_BIN and FIREFOX_BIN, as paths or as commands', () => {
    add('bin/chromium');
    add('bin/firefox');
    const chosen = [add('opt/my chrome'), add('bin/nightly')];
    Object.assign(machine.env, { CHROME_BIN: chosen[0], FIREFOX_BIN: 'nightly' });
    expect([findBrowser('chromium', machine), findBrowser('firefox', machine)]).toEqual(chosen);
  });

  it('refuses a setting that names no program, rather than test in another browser', () => {
    add('bin/chromium');
    machine.env.CHROME_BIN = disk;
    expect(() => findBrowser('chromium', machine)).toThrowError(/^CHROME_BIN is ".+", but there is no such program/);
  });

  it("installs Debian's browsers for root, if there is none", () => {
    add('bin/apt-get');
    expect(availableBrowsers({ ...machine, isRoot: true })).toEqual(['chromium', 'firefox']);
    expect(aptCalls).toEqual(['update', 'install --yes --no-install-recommends chromium firefox-esr']);
  });

  it('installs only the missing one when both are required, and only once', () => {
    add('bin/apt-get');
    add('bin/chromium');
    requireBrowsers(['chromium', 'firefox'], { ...machine, isRoot: true });
    requireBrowsers(['chromium', 'firefox'], { ...machine, isRoot: true });
    expect(aptCalls).toEqual(['update', 'install --yes --no-install-recommends firefox-esr']);
  });

  it('fails if installing did not help', () => {
    add('bin/apt-get');
    const offline = { ...machine, isRoot: true, aptGet: () => undefined };
    expect(() => requireBrowsers(['firefox'], offline)).toThrowError(/Could not find firefox/);
  });

  for (const [platform, manager, command] of [
    ['linux', 'apt-get', 'sudo apt-get install chromium firefox-esr'],
    ['linux', 'dnf', 'sudo dnf install chromium firefox'],
    ['linux', 'pacman', 'sudo pacman -S chromium firefox'],
    ['linux', 'snap', 'sudo snap install chromium firefox'],
    ['darwin', 'brew', 'brew install --cask google-chrome firefox'],
    ['win32', 'winget', 'winget install Google.Chrome Mozilla.Firefox'],
  ]) {
    it(`installs nothing for another user, and gives the command for ${manager}`, () => {
      add(`bin/${manager}`);
      expect(() => availableBrowsers({ ...machine, platform })).toThrowError(
        `Could not find chromium or firefox. Run this, then try again:\n  ${command}`,
      );
      expect(aptCalls).toEqual([]);
    });
  }
});
