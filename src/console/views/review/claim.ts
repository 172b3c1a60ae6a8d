// Keeps the open listing from other reviewers.
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { graphql } from '../../client/graphql.js';
import { request } from '../../client/http.js';

const CLAIM = graphql(`
  mutation Claim($input: ClaimListingsInput!) {
    claimListings(input: $input) {
      listings {
        id
      }
    }
  }
`);

const RENEWAL_MS = 60_000;
const STORAGE_NAME = 'reviewSession';

/** Tells this tab from others that use the same key. */
export const SESSION =
  sessionStorage.getItem(STORAGE_NAME) ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
sessionStorage.setItem(STORAGE_NAME, SESSION);

const claim = (ids: string[]) => request(CLAIM, { input: { session: SESSION, ids, count: ids.length } });

/** Calls `onTaken` where another reviewer has been quicker. */
export function useClaim(id: string | undefined, onTaken: () => unknown): void {
  useQuery({
    queryKey: [CLAIM, id],
    enabled: id !== undefined,
    gcTime: 0,
    refetchInterval: RENEWAL_MS,
    queryFn: async () => {
      const { listings } = (await claim([id as string])).claimListings;
      if (listings?.length === 0) onTaken();
      return null;
    },
  });
  // A claim that cannot be given up runs out by itself.
  useEffect(() => () => void claim([]).catch(() => undefined), []);
}
