import { createRequire } from 'node:module';
import { join } from 'node:path';
import HtmlWebpackPlugin from 'html-webpack-plugin';
import * as vite from 'vite';
import webpack from 'webpack';
import { serve, type StaticServer } from '../../spec/e2e/support/index.js';

// Each is configured as plainly as a TypeScript project can be: the package must need nothing more.

async function buildWithWebpack(folder: string): Promise<StaticServer> {
  const site = join(folder, 'site-webpack');
  const loader = createRequire(import.meta.url).resolve('ts-loader');
  const config: webpack.Configuration = {
    mode: 'production',
    context: folder,
    entry: './page.ts',
    output: { path: site },
    resolve: { extensionAlias: { '.js': ['.ts', '.js'] } },
    module: { rules: [{ test: /\.ts$/, loader, options: { transpileOnly: true } }] },
    plugins: [new HtmlWebpackPlugin()],
    // Minifying Phaser takes most of a minute. Unused modules are still dropped.
    optimization: { minimize: false },
    performance: false,
  };
  await new Promise<void>((resolve, reject) => {
    webpack(config, (error, stats) => {
      if (error || stats?.hasErrors() || stats?.hasWarnings())
        reject(error ?? new Error(stats?.toString('errors-warnings')));
      else resolve();
    });
  });
  return serve(site);
}

export async function buildWithVite(folder: string): Promise<StaticServer> {
  const site = join(folder, 'site-vite');
  await vite.build({ root: folder, configFile: false, logLevel: 'error', base: './', build: { outDir: site } });
  return serve(site);
}

export async function startVite(folder: string): Promise<StaticServer> {
  const server = await vite.createServer({
    root: folder,
    configFile: false,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  await server.listen();
  return { url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

/** Each serves the page of the project in a folder. */
export const BUNDLERS: Readonly<Record<string, (folder: string) => Promise<StaticServer>>> = {
  'built by webpack': buildWithWebpack,
  'built by Vite': buildWithVite,
  "from Vite's development server": startVite,
};
