import { statSync } from 'node:fs';
import Jasmine from 'jasmine';
import { register } from 'tsx/esm/api';
register();
const jasmine = new Jasmine();
const paths = process.argv.slice(2);
jasmine.addMatchingSpecFiles([...(paths.length ? paths : ['spec']).map((p) => (statSync(p).isDirectory() ? `${p}/**/*.spec.ts` : p)), '!**/*.browser.spec.ts']);
await jasmine.execute();
