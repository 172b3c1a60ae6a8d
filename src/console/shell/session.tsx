import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState } from 'react';
import { useApi } from '../client/hooks.js';
import { ApiError } from '../client/http.js';
import { useKey } from '../client/key.js';
import { VIEWER, ViewerContext } from '../client/viewer.js';
import { Loaded } from '../parts/states.js';
import { Frame } from './frame.js';
import { SignIn } from './sign-in.js';

/** Views that open together share one answer. */
const FRESH_MS = 2000;

function createCache(onRefusedKey: (error: Error) => void): QueryClient {
  const onError = (error: Error): void => {
    if (error instanceof ApiError && error.code === 'UNAUTHENTICATED') onRefusedKey(error);
  };
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // A server on this machine is there even when the browser is offline.
      queries: { retry: false, staleTime: FRESH_MS, networkMode: 'always' },
      mutations: { networkMode: 'always' },
    },
  });
}

function WithViewer() {
  return (
    <Loaded query={useApi(VIEWER, {})}>
      {({ viewer }) => (
        <ViewerContext value={viewer}>
          <Frame />
        </ViewerContext>
      )}
    </Loaded>
  );
}

function WithKey() {
  const [refusal, setRefusal] = useState<Error>();
  const [cache] = useState(() => createCache(setRefusal));
  if (refusal) return <SignIn refusal={refusal} />;
  return (
    <QueryClientProvider client={cache}>
      <WithViewer />
    </QueryClientProvider>
  );
}

/** Each key gets a cache of its own, so that it never sees what another has loaded. */
export function Session() {
  const key = useKey();
  return key === null ? <SignIn /> : <WithKey key={key} />;
}
