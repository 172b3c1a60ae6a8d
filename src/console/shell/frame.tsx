import { Suspense, use } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Link, Redirect, Route, Switch, useLocation, type DefaultParams } from 'wouter';
import { setKey } from '../client/key.js';
import { ViewerContext } from '../client/viewer.js';
import icon from '../icon.svg';
import { NotFound, Page } from '../parts/page.js';
import { Empty, Failure, Waiting } from '../parts/states.js';
import { SECTIONS, type Section } from './sections.js';

function NotAllowed({ section }: { section: Section }) {
  return (
    <Page title={section.title}>
      <Empty>This needs a key with the scope {section.scopes.join(' or ')}.</Empty>
    </Page>
  );
}

function Views({ allowed }: { allowed: readonly Section[] }) {
  return (
    <Switch>
      <Route path="/">
        <Redirect to={allowed[0].path} replace />
      </Route>
      {SECTIONS.flatMap((section) =>
        Object.entries(section.views).map(([path, View]) => (
          <Route key={section.path + path} path={section.path + path}>
            {({ id }: DefaultParams) =>
              allowed.includes(section) ? <View key={id} /> : <NotAllowed section={section} />
            }
          </Route>
        )),
      )}
      <Route component={NotFound} />
    </Switch>
  );
}

export function Frame() {
  const viewer = use(ViewerContext);
  const [path] = useLocation();
  const allowed = SECTIONS.filter(({ scopes }) => scopes.some((scope) => viewer.scopes.includes(scope)));
  return (
    <div className="frame">
      <header className="sidebar">
        <a className="skip" href="#view">
          Skip to the content
        </a>
        <Link className="brand" href="/">
          <img src={icon} alt="" /> Pigeonhole
        </Link>
        <nav aria-label="Sections">
          {allowed.map((section) => (
            <Link
              key={section.path}
              href={section.path}
              aria-current={path.startsWith(section.path) && 'page'}
            >
              {section.title}
            </Link>
          ))}
        </nav>
        <div className="account">
          <span className="key-name">Key: {viewer.keyName}</span>
          <a href="/graphql">GraphiQL</a>
          <button className="link" onClick={() => setKey(null)}>
            Sign out
          </button>
        </div>
      </header>
      <main id="view">
        <ErrorBoundary
          resetKeys={[path]}
          fallback={
            <Failure error={new Error('This view could not be shown.')} onRetry={() => location.reload()} />
          }
        >
          <Suspense fallback={<Waiting />}>
            <Views allowed={allowed} />
          </Suspense>
        </ErrorBoundary>
      </main>
    </div>
  );
}
