// The Lab as its user works it.
import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';

export const DESKTOP = { viewport: { width: 1360, height: 860 } };

export const idle = (page: Page) => page.locator('main[aria-busy=false]').waitFor();

export async function press(page: Page, name: string) {
  await page.getByRole('button', { name, exact: true }).click();
  await idle(page);
}

export async function scrubTo(page: Page, seconds: number) {
  await page.getByLabel('Time', { exact: true }).fill(String(seconds));
  await idle(page);
}

/** A row of the readings, from left to right. */
export function row(page: Page, label: string) {
  const header = page.getByRole('rowheader', { name: label, exact: true });
  return page.getByRole('row').filter({ has: header }).getByRole('cell').allTextContents();
}

export async function facts(page: Page, label: string) {
  const texts = await page.getByLabel(label).locator('dt, dd').allTextContents();
  return Object.fromEntries(texts.flatMap((text, index) => (index % 2 ? [[texts[index - 1], text]] : [])));
}

export const clock = (page: Page) => page.locator('#clock').innerText();
export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

export async function type(page: Page, label: string, text: string) {
  await field(page, label).fill(text);
  await field(page, label).press('Enter');
  await idle(page);
}

export async function pickFile(page: Page, name: string, content: string | Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Open scene').click()]);
  await chooser.setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(content) });
}

export async function opened(page: Page, title: string) {
  await page.getByRole('heading', { name: title, exact: true }).waitFor();
  await idle(page);
}

export async function saved(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save scene').click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

/** After the screen has been refreshed twice, so that what is pending has been drawn. */
export const drawn = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function picture(page: Page) {
  await drawn(page);
  return page.locator('#canvas').screenshot();
}

/** The middle of the first pane's picture, which lies under a caption of 26 pixels. */
export async function middle(page: Page) {
  await picture(page);
  const { x, y, width, height } = (await page.locator('.pane:visible').first().boundingBox())!;
  return { x: x + width / 2, y: y + (height + 26) / 2, height: height - 26 };
}

export async function drag(page: Page, from: { x: number; y: number }, dx: number, dy: number, button?: 'right') {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(from.x + dx, from.y + dy, { steps: 4 });
  await page.mouse.up({ button });
  await idle(page);
}
