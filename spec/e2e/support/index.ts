export { launchChromium, newTab, type Tab } from './browser.js';
export { collectEndedWorkers, noteEndedWorkers } from './ended-workers.js';
export { serve, type StaticServer } from './server.js';
export { startSite, useSite, type OpenOptions, type Site } from './site.js';
