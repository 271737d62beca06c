import { createRoot } from 'react-dom/client';
import { takeTokenFromLink } from './api/token';
import { settings } from './settings';
import { App } from './shell/app';
import './styles/index.css';
import { textColorOn } from './text/contrast';

document.documentElement.style.setProperty('--brand', settings.color);
document.documentElement.style.setProperty('--on-brand', textColorOn(settings.color));

takeTokenFromLink();
// A page that embeds the portal renews its token by changing the frame's fragment, which loads nothing.
addEventListener('hashchange', takeTokenFromLink);

createRoot(document.getElementById('root')!).render(<App />);
