// npm run new-plugin -- NAME: writes a plugin and its spec, and adds it to the game.
import { command, ROOT } from './lib/command.js';
import { scaffold } from './new-plugin/scaffold.js';

await command(async () => {
  const args = process.argv.slice(2);
  if (args.length !== 1) throw new Error('Give one name, such as: npm run new-plugin -- gravity-well');
  const { source, spec } = await scaffold(ROOT, args[0]);
  console.log(`Wrote ${source} and ${spec}, and added the plugin to the game.

  Play it:  npm start            (saving the plugin's file swaps it in)
  Test it:  npm run spec -- ${spec}
  Read on:  docs/tutorial.md`);
  return true;
});
