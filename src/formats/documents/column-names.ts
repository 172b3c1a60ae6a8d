import { columnKey } from '../base/column-key.js';

export type Role =
  'id' | 'text' | 'title' | 'description' | 'date' | 'label' | 'itemGroup' | 'picked' | 'attribute';

export interface Meaning {
  readonly role: Role;
  /** A loose name only hints at the role. It is used if no column has a name that states the role clearly. */
  readonly isLoose?: boolean;
  /** Orders the columns of a category's path. */
  readonly level?: number;
}

/** The known column names for each meaning, spelt as `columnKey` gives them. */
const NAMES: [string, Meaning][] = [
  ['id externalid', { role: 'id' }],
  [
    'sku productid itemid adid listingid advertentieid advertentienummer artikelnummer',
    { role: 'id', isLoose: true },
  ],
  ['text tekst', { role: 'text' }],
  [
    'content inhoud sentence zin utterance query message bericht document listing ad advertentie',
    { role: 'text', isLoose: true },
  ],
  ['title titel producttitle producttitel', { role: 'title' }],
  [
    'name naam product productname productnaam item itemname artikel artikelnaam heading headline kop',
    { role: 'title', isLoose: true },
  ],
  [
    'description beschrijving omschrijving productdescription productbeschrijving productomschrijving',
    { role: 'description' },
  ],
  ['body bodyhtml desc details advertentietekst', { role: 'description', isLoose: true }],
  ['date datum', { role: 'date' }],
  ['createdat created posted geplaatst aangemaakt', { role: 'date', isLoose: true }],
  [
    'group groep maincategory mastercategory hoofdcategorie hoofdgroep hoofdrubriek parentcategory department afdeling',
    { role: 'label', level: -1 },
  ],
  [
    'labels label category categorie categories categorieen categorieën rubriek categorypath categoriepad productcategory productcategorie categoryname categorienaam',
    { role: 'label', level: 0 },
  ],
  ['subcategory subcategorie subrubriek subgroup subgroep', { role: 'label', level: 1.5 }],
  ['subsubcategory subsubcategorie', { role: 'label', level: 2.5 }],
  [
    'categoryid categorieid class klasse topic topics onderwerp intent tags path pad breadcrumb breadcrumbs categorytree productcategorytree cats type producttype productgroep googleproductcategory',
    { role: 'label', level: 0, isLoose: true },
  ],
];

const MEANINGS = new Map(
  NAMES.flatMap(([names, meaning]) => names.split(' ').map((name) => [name, meaning])),
);
const NUMBERED_LEVEL =
  /^(?:(?:category|categorie|cat|level|niveau|l|categorylevel|categoryl|categorieniveau)(\d{1,2})(?:name|naam)?|(?:level|l)(\d{1,2})category)$/;
const NUMBERED_SUBLEVEL =
  /^(?:subcategory|subcategorie|subcat|subgroup|subgroep|subrubriek)(?:level)?(\d{1,2})$/;

export type MeaningOf = (name: string) => Meaning | undefined;

export const meaningOf: MeaningOf = (name) => {
  const key = columnKey(name);
  const numbered = NUMBERED_LEVEL.exec(key);
  if (numbered) return { role: 'label', level: Number(numbered.at(1) ?? numbered[2]) };
  const sublevel = NUMBERED_SUBLEVEL.exec(key)?.[1];
  // "Subcategory 1" stands where "subcategory" would.
  return sublevel === undefined ? MEANINGS.get(key) : { role: 'label', level: Number(sublevel) + 0.5 };
};
