const NONE = '–';

function formatter(options: Intl.NumberFormatOptions): (value: number | null | undefined) => string {
  const format = new Intl.NumberFormat('en', options);
  return (value) => (value == null ? NONE : format.format(value));
}

const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

export const count = formatter({ maximumFractionDigits: 0 });
export const decimal = formatter({ maximumSignificantDigits: 3 });
export const signed = formatter({
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: 'exceptZero',
});
export const percent = formatter({ style: 'percent', ...ONE_DECIMAL });

/** Formats a probability, without letting rounding make the model look certain. */
export const chance = (value: number | null | undefined): string =>
  (value ?? 0) > 0.999 ? '>99.9%' : percent(value);

const signedPoints = formatter({ ...ONE_DECIMAL, signDisplay: 'exceptZero' });

/** A difference between two shares, in percentage points. */
export const points = (change: number): string => signedPoints(100 * change);

export const counted = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${amount === 1 ? one : many}`;

const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const moment = (time: string): string => MOMENT.format(new Date(time));

export const pathText = (path: readonly string[]): string => path.join(' › ');

/** `CHI_SQUARE` becomes "Chi square". */
export const sentenceCase = (name: string): string =>
  name[0] + name.slice(1).toLowerCase().replaceAll('_', ' ');

export const settingText = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value ?? null, null, 1).replace(/\n */g, ' ');

export const attributesText = (attributes: Readonly<Record<string, unknown>> | null): string =>
  Object.entries(attributes ?? {})
    .map(([name, value]) => `${name}: ${String(value)}`)
    .join(', ');
