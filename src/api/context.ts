import type { Viewer } from '../platform/access/scopes.js';
import type { Platform } from '../platform/platform.js';
import { createLoaders, type Loaders } from './loaders/loaders.js';

/** What the resolvers of one request share. */
export interface Context extends Platform {
  readonly viewer: Viewer;
  /** Replaced after each mutation, so that its payload shows what it changed. */
  loaders: Loaders;
}

export function createContext(platform: Platform, viewer: Viewer): Context {
  return { ...platform, viewer, loaders: createLoaders(platform) };
}
