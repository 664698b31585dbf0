import Jasmine from 'jasmine';
import { reportTally } from './stages.js';

interface JasmineRun {
  readonly files: readonly string[];
  /** Only specs whose full name holds this text. */
  readonly name?: string;
  /** Only specs whose full name matches. */
  readonly names?: RegExp;
  readonly timeoutMs: number;
  readonly random?: boolean;
}

/** Runs specs in this process. Running none is a failure. */
export async function runJasmine({
  files,
  name = '',
  names = /^/,
  timeoutMs,
  random = true,
}: JasmineRun): Promise<boolean> {
  if (files.length === 0) throw new Error('None of those files belongs to this suite.');
  const runner = new Jasmine();
  const tally = { passed: 0, failed: 0 };
  jasmine.DEFAULT_TIMEOUT_INTERVAL = timeoutMs;
  runner.exitOnCompletion = false;
  runner.randomizeTests(random);
  runner.env.configure({ specFilter: (spec) => spec.getFullName().includes(name) && names.test(spec.getFullName()) });
  runner.addReporter({
    specDone: ({ status }) => {
      if (status === 'passed' || status === 'failed') tally[status]++;
    },
  });
  files.forEach((file) => runner.addSpecFile(file));
  try {
    const { overallStatus } = await runner.execute();
    reportTally(tally);
    if (tally.passed + tally.failed === 0) console.error(name ? `No spec's name holds "${name}".` : 'No spec ran.');
    return overallStatus === 'passed' && tally.passed > 0;
  } catch (error) {
    // A file did not load, and only the stack says which.
    console.error(error);
    return false;
  }
}
