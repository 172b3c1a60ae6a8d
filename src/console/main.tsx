import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { takeKeyFromLink } from './client/key.js';
import { Session } from './shell/session.js';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/data.css';
import './styles/views.css';

takeKeyFromLink();
window.addEventListener('hashchange', takeKeyFromLink);

createRoot(document.getElementById('console') as HTMLElement).render(
  <StrictMode>
    <Session />
  </StrictMode>,
);
