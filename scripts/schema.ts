// npm run schema: rewrites the JSON Schema for editors from the schema that checks scene files.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sceneJsonSchema } from '../src/scene/schema.js';
import { ROOT } from './lib/command.js';

writeFileSync(join(ROOT, 'schema/scene.schema.json'), `${JSON.stringify(sceneJsonSchema(), null, 2)}\n`);
