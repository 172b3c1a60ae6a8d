import { lazy, type ComponentType } from 'react';
import type { Scope } from '../client/graphql.js';

export interface Section {
  readonly title: string;
  readonly path: string;
  /** A key needs at least one of these scopes to open the section. */
  readonly scopes: readonly Scope[];
  /** The section's views, keyed by their route relative to `path`. */
  readonly views: Readonly<Record<string, ComponentType>>;
}

export const SECTIONS: readonly Section[] = [
  {
    title: 'Try',
    path: '/try',
    scopes: ['CLASSIFY'],
    views: { '': lazy(() => import('../views/try/try.js')) },
  },
  {
    title: 'Fill in a file',
    path: '/fill',
    scopes: ['SUBMIT'],
    views: { '': lazy(() => import('../views/fill/fill.js')) },
  },
  {
    title: 'Corpora',
    path: '/corpora',
    scopes: ['BROWSE', 'ANALYZE'],
    views: {
      '': lazy(() => import('../views/corpora/corpora.js')),
      '/:id/:tab?': lazy(() => import('../views/corpora/corpus.js')),
    },
  },
  {
    title: 'Taxonomies',
    path: '/taxonomies',
    scopes: ['BROWSE', 'ANALYZE'],
    views: {
      '': lazy(() => import('../views/taxonomies/taxonomies.js')),
      '/:id/:categoryId?': lazy(() => import('../views/taxonomies/taxonomy.js')),
    },
  },
  {
    title: 'Models',
    path: '/models',
    scopes: ['ANALYZE'],
    views: {
      '': lazy(() => import('../views/models/models.js')),
      '/compare': lazy(() => import('../views/models/compare.js')),
      '/:id/:tab?': lazy(() => import('../views/models/model.js')),
    },
  },
  {
    title: 'Experiments',
    path: '/experiments',
    scopes: ['ANALYZE'],
    views: {
      '': lazy(() => import('../views/experiments/experiments.js')),
      '/:id': lazy(() => import('../views/experiments/experiment.js')),
    },
  },
  {
    title: 'Listings',
    path: '/listings',
    scopes: ['MANAGE'],
    views: { '/:tab?': lazy(() => import('../views/listings/listings.js')) },
  },
  {
    title: 'Review',
    path: '/review',
    scopes: ['MANAGE'],
    views: { '/:tab?': lazy(() => import('../views/review/review.js')) },
  },
  {
    title: 'Drift',
    path: '/drift',
    scopes: ['ANALYZE'],
    views: { '': lazy(() => import('../views/drift/drift.js')) },
  },
  {
    title: 'Jobs',
    path: '/jobs',
    scopes: ['SUBMIT'],
    views: { '': lazy(() => import('../views/jobs/jobs.js')) },
  },
  {
    title: 'Webhooks',
    path: '/webhooks',
    scopes: ['SUBMIT'],
    views: { '': lazy(() => import('../views/webhooks/webhooks.js')) },
  },
  {
    title: 'Keys',
    path: '/keys',
    scopes: ['ADMIN'],
    views: { '': lazy(() => import('../views/keys/keys.js')) },
  },
];
