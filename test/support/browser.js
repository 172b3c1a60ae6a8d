import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest';
import { locate } from './outside.js';

const executablePath = locate('chromium', 'chromium-browser', 'google-chrome');

export const LOST = Symbol('lost');

async function relay(route, network) {
  const isLost = (await network(route.request().postData())) === LOST;
  // The page may have closed meanwhile.
  await (isLost ? route.abort() : route.continue()).catch(() => undefined);
}

/**
 * Call it at the top of a test file. It gives a function that opens the console with a client's key. The option `network`
 * gets the body of each API request, which waits for its answer, and is lost if that is `LOST`. The option `failure` names
 * the one error that the browser must log, as it does for each request that is lost or refused.
 */
export function browserForTests() {
  let launching;
  beforeEach(({ skip }) => skip(!executablePath, 'Chromium is not installed'));
  afterAll(async () => (await launching)?.close());

  return async function open({ url, key }, path = '/', { network, failure, ...options } = {}) {
    launching ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    const page = await (await launching).newPage(options);
    page.setDefaultTimeout(30_000);
    const faults = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on(
      'request',
      (request) => request.url().startsWith(url) || faults.push(`Asked for ${request.url()}`),
    );
    onTestFinished(async () => {
      const kinds = new Set(faults.map((fault) => (failure && fault.includes(failure) ? failure : fault)));
      await page.close();
      expect([...kinds]).toEqual(failure ? [failure] : []);
    });
    // Before the page loads: a request that is sent just as interception starts can get past it.
    if (network) await page.route('**/graphql', (route) => relay(route, network));
    await page.goto(`${url}${path}${key ? `#key=${key}` : ''}`);
    return page;
  };
}

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).first().click();
export const follow = (scope, name) => scope.getByRole('link', { name, exact: true }).first().click();

/** Waits until the text, or the plot with this label, shows. */
export const see = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
export const seePlot = (page, name) => page.getByRole('img', { name }).first().locator('svg').waitFor();

export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content],
  );
  await page
    .getByRole('heading', { name: /^(Import a file|Preview of)/ })
    .dispatchEvent('drop', { dataTransfer });
}

/** The view has loaded, fits the window's width, and has no serious finding of axe-core. */
export async function expectSound(page) {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.waitForFunction(() => !document.querySelector('.waiting, .plot:empty'));
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { findings, overhang, strayHeadings } = await page.evaluate(async () => ({
    findings: (await window.axe.run({ resultTypes: ['violations'], preload: false })).violations
      .filter(({ impact }) => ['serious', 'critical'].includes(impact))
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    overhang: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    // Where a table is not shown as blocks, each heading must stand over its column.
    strayHeadings: [...document.querySelectorAll('table:has(td):not(:has(td.controls)) th')]
      .filter((heading) => {
        const cell = heading.closest('table').tBodies[0].rows[0].cells[heading.cellIndex];
        return cell.getBoundingClientRect().left !== heading.getBoundingClientRect().left;
      })
      .map(({ textContent }) => textContent),
  }));
  expect({ findings, overhang, strayHeadings }, page.url()).toEqual({
    findings: [],
    overhang: 0,
    strayHeadings: [],
  });
}

/** Types into a category picker, and chooses the first match. */
export async function pickCategory(scope, label, search) {
  await scope.getByRole('combobox', { name: label }).fill(search);
  await scope.getByRole('listbox').getByRole('option').first().click();
}
