import { TITLES } from './encoders.js';

/** The categories of the demo's ads. */
export const AD_CATEGORIES = [...new Map(TITLES.map(({ labels: [path] }) => [path.join(), path])).values()];
export const UNLABELLED_ADS = TITLES.map(({ text }) => ({ text }));

export const HOUSEHOLD = [
  ['Kitchen', 'Kettles'],
  ['Kitchen', 'Toasters'],
  ['Living', 'Lamps'],
  ['Living', 'Sofas'],
  ['Garden', 'Lawn Mowers'],
];

const MAKERS = ['Aldwick', 'Brisco', 'Corvale', 'Dunmoor', 'Elstow', 'Farrant', 'Gilby', 'Hexley'];

/** Eight products in each category of `HOUSEHOLD`, which say what they are in its own word. */
export const HOUSEHOLD_PRODUCTS = HOUSEHOLD.flatMap((path) =>
  MAKERS.map((maker) => ({ text: `${maker} ${path[1].slice(0, -1).toLowerCase()}`, labels: [path] })),
);

export const LETTERS_ONLY = { encoder: 'NONE' };
