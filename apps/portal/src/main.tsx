import { createRoot } from 'react-dom/client';
import { settings } from './settings';
import { followAddress } from './shell/address';
import { App } from './shell/app';
import { shareSessionWithNewTabs } from './shell/new-tab';
import { finishSignOn } from './shell/sign-on';
import './styles/index.css';
import { textColorOn } from './text/contrast';

document.documentElement.style.setProperty('--brand', settings.color);
document.documentElement.style.setProperty('--on-brand', textColorOn(settings.color));

finishSignOn();
followAddress();
shareSessionWithNewTabs();

createRoot(document.getElementById('root')!).render(<App />);
