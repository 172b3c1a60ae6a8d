export const MAX_BATCH_SIZE = 10_000;
export const MAX_PAGE_SIZE = 1000;
/** The most suggestions in one response, summed over all its texts. */
export const MAX_SUGGESTIONS = 250_000;
export const MAX_BRANCHES = 100;
export const MAX_SUBSCRIPTIONS = 100;
export const MAX_TRANSLATIONS = 100;
export const MAX_METADATA_LENGTH = 16_384;
export const MAX_METADATA_DEPTH = 32;
export const MAX_RULES = 10_000;
/** The attributes of one rule's conditions, and its words. */
export const MAX_RULE_ATTRIBUTES = 20;
export const MAX_RULE_WORDS = 1000;
export const MAX_WEBHOOKS = 10;
export const MAX_URL_LENGTH = 2000;
export const MAX_FILTERS = 20;
export const MAX_FILTER_VALUES = 100;
