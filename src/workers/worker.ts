// The worker's script: `kollision/worker`.
import { serveEngine } from './serve-engine.js';

serveEngine();
