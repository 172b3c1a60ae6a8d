import { useState, type ComponentProps } from 'react';
import { graphql } from '../client/graphql.js';
import { useApi } from '../client/hooks.js';
import { CategoryPicker } from './category-picker.js';
import { useParameter } from './url-state.js';

const CHOSEN = graphql(`
  query ChosenBranch($taxonomy: String!, $id: ID!) {
    taxonomy(name: $taxonomy) {
      category(id: $id) {
        id
        path
      }
    }
  }
`);

/** A category picker whose choice is the URL parameter `category`. */
export function CategoryFilter(picker: Omit<ComponentProps<typeof CategoryPicker>, 'initial' | 'onPick'>) {
  const [id, setId] = useParameter('category');
  const [linkedId] = useState(id);
  const linked = useApi(CHOSEN, linkedId ? { taxonomy: picker.taxonomy, id: linkedId } : null);
  if (linked.isLoading) return null;
  return (
    <CategoryPicker
      {...picker}
      initial={linked.data?.taxonomy?.category}
      onPick={(category) => (category?.id ?? '') !== id && setId(category?.id ?? '')}
    />
  );
}
