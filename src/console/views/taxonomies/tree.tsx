// Each level loads when it opens, so the size of the tree does not matter.
import type { ResultOf } from 'gql.tada';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages, type Pages } from '../../client/hooks.js';
import { count } from '../../parts/format.js';
import { Paged } from '../../parts/states.js';
import { Badge, Breadcrumb } from '../../parts/values.js';
import { categoryUrl, type ChosenCategory } from './chosen-category.js';

const LEVEL = graphql(
  `
    fragment Level on CategoryConnection {
      totalCount
      nodes {
        id
        name
        path
        retired
        documentCount
        listingCount
        children(first: 0, includeRetired: $includeRetired) {
          totalCount
        }
      }
      pageInfo {
        ...NextPage
      }
    }
  `,
  [NEXT_PAGE],
);

const ROOTS = graphql(
  `
    query Roots($name: String!, $includeRetired: Boolean!, $after: String) {
      taxonomy(name: $name) {
        roots(first: 200, after: $after, includeRetired: $includeRetired) {
          ...Level
        }
      }
    }
  `,
  [LEVEL],
);

const CHILDREN = graphql(
  `
    query Children($name: String!, $id: ID!, $includeRetired: Boolean!, $after: String) {
      taxonomy(name: $name) {
        category(id: $id) {
          children(first: 200, after: $after, includeRetired: $includeRetired) {
            ...Level
          }
        }
      }
    }
  `,
  [LEVEL],
);

const MATCHES = graphql(
  `
    query Matches($name: String!, $search: String!, $includeRetired: Boolean = true, $after: String) {
      taxonomy(name: $name) {
        categories(first: 30, after: $after, search: $search, includeRetired: $includeRetired) {
          ...Level
        }
      }
    }
  `,
  [LEVEL],
);

type Category = ResultOf<typeof LEVEL>['nodes'][number];

interface Tree {
  readonly taxonomy: ChosenCategory['taxonomy'];
  /** The ids from the top down to the chosen category. */
  readonly lineage: readonly string[];
  readonly includeRetired: boolean;
}

interface RowProps {
  readonly tree: Tree;
  readonly category: Category;
  readonly toggle?: ReactNode;
  readonly children: ReactNode;
}

/** Brings a row into view by scrolling only the tree, and not the page. */
function reveal(row: HTMLElement | null): void {
  const box = row?.closest('.tree');
  if (!row || !box) return;
  const distance = row.offsetTop - box.scrollTop;
  if (distance < 0 || distance > box.clientHeight) box.scrollTop = row.offsetTop - box.clientHeight / 2;
}

function Row({ tree, category, toggle, children }: RowProps) {
  const isChosen = tree.lineage.at(-1) === category.id;
  return (
    <div className="tree-row" ref={isChosen ? reveal : undefined}>
      {toggle}
      <Link href={categoryUrl(tree.taxonomy, category)} aria-current={isChosen}>
        {children} {category.retired && <Badge>Retired</Badge>}
      </Link>
      <span>
        {count(category.documentCount)}
        <span className="unseen"> documents</span>
      </span>
      <span>
        {count(category.listingCount)}
        <span className="unseen"> published listings</span>
      </span>
    </div>
  );
}

function Branch({ tree, category }: Pick<RowProps, 'tree' | 'category'>) {
  const isOnTheWay = tree.lineage.includes(category.id);
  const [state, setState] = useState({ isOpen: isOnTheWay, isOnTheWay });
  // Choosing a category expands its ancestors, and collapses no other branch.
  if (state.isOnTheWay !== isOnTheWay) setState({ isOpen: state.isOpen || isOnTheWay, isOnTheWay });
  const hasChildren = category.children.totalCount > 0;
  const toggle = hasChildren ? (
    <button
      className="toggle"
      aria-label={`Under ${category.name}`}
      aria-expanded={state.isOpen}
      onClick={() => setState({ ...state, isOpen: !state.isOpen })}
    />
  ) : (
    <i className="toggle" />
  );
  return (
    <li>
      <Row tree={tree} category={category} toggle={toggle}>
        {category.name}
      </Row>
      {hasChildren && state.isOpen && <Children tree={tree} id={category.id} />}
    </li>
  );
}

function Level({ tree, query }: { tree: Tree; query: Pages<Category> }) {
  return (
    <Paged query={query} empty="There are no categories.">
      {(categories) => (
        <ul>
          {categories.map((category) => (
            <Branch key={category.id} tree={tree} category={category} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

function Children({ tree, id }: { tree: Tree; id: string }) {
  const variables = { name: tree.taxonomy.name, id, includeRetired: tree.includeRetired };
  const query = usePages(CHILDREN, variables, ({ taxonomy }) => taxonomy?.category?.children, {
    keepsPrevious: true,
  });
  return <Level tree={tree} query={query} />;
}

export function Roots({ tree }: { tree: Tree }) {
  const variables = { name: tree.taxonomy.name, includeRetired: tree.includeRetired };
  const query = usePages(ROOTS, variables, ({ taxonomy }) => taxonomy?.roots, { keepsPrevious: true });
  return <Level tree={tree} query={query} />;
}

export function Matches({ tree, search }: { tree: Tree; search: string }) {
  const variables = { name: tree.taxonomy.name, search };
  const query = usePages(MATCHES, variables, ({ taxonomy }) => taxonomy?.categories, { keepsPrevious: true });
  return (
    <Paged query={query} empty="No category matches.">
      {(categories) => (
        <ul>
          {categories.map((category) => (
            <li key={category.id}>
              <Row tree={tree} category={category}>
                <Breadcrumb path={category.path} />
              </Row>
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
