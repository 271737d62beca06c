import { LogOut } from 'lucide-react';
import { type ReactNode, use, useEffect, useRef } from 'react';
import { NavLink, useLocation, useNavigationType } from 'react-router';
import { isFramed } from '../settings';
import { Button } from '../ui/button';
import { Brand } from './brand';
import { ADMIN_SECTIONS, OPERATOR_SECTIONS, type Section, TENANT_SECTIONS } from './pages';
import { CallerContext, useSession } from './session';
import { signOut } from './sign-on';
import { ThemeButton } from './theme-button';

const RIGHTS = {
  admin: 'Admin, all tenants',
  support: 'Support, all tenants',
  tenant: 'Full access',
  read: 'Read only',
  notice: 'One endpoint',
};

function link({ path, label, icon: Icon }: Section): ReactNode {
  return (
    <NavLink key={path} to={path}>
      <Icon />
      {label}
    </NavLink>
  );
}

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const { isAdmin, isOperator } = useSession();
  const { role, actor, tenant_id } = use(CallerContext)!;
  const { pathname } = useLocation();
  const followedLink = useNavigationType() === 'PUSH';
  const main = useRef<HTMLElement>(null);
  // What a browser does on a new page, and a router does not.
  useEffect(() => {
    if (!followedLink) return;
    main.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname, followedLink]);

  return (
    <div className="shell">
      <header className="sidebar">
        <Button className="skip" onClick={() => main.current!.focus()}>
          Skip to the content
        </Button>
        <Brand />
        <nav aria-label="Sections">
          {TENANT_SECTIONS.filter(({ closedToNotices }) => !(closedToNotices && role === 'notice')).map(link)}
          {isOperator && <span className="nav-heading">Operator</span>}
          {isOperator && OPERATOR_SECTIONS.map(link)}
          {isAdmin && ADMIN_SECTIONS.map(link)}
        </nav>
        <div className="account">
          <div className="account-name">
            <strong>{tenant_id ?? actor}</strong>
            <span className="small muted">{RIGHTS[role]}</span>
          </div>
          <ThemeButton />
          {!isFramed && <Button variant="quiet" icon={LogOut} label="Sign out" onClick={signOut} />}
        </div>
      </header>
      <main ref={main} key={pathname} tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}
