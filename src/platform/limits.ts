export const MAX_BATCH_SIZE = 10_000;
export const MAX_PAGE_SIZE = 1000;
/** In one answer, over all of its texts. */
export const MAX_SUGGESTIONS = 250_000;
export const MAX_METADATA_LENGTH = 16_384;
export const MAX_METADATA_DEPTH = 32;
export const MAX_REQUEST_BYTES = 32 * 2 ** 20;
export const MAX_UPLOAD_BYTES = 2 * 2 ** 30;
