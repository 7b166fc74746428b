import { useLayoutEffect } from "../vendor/preact/hooks.js";
import { createElement, render } from "../vendor/preact/preact.js";
import { ApiContext } from "./api.js";
import { Button, LinkButton } from "./controls.js";
import { ApiError } from "./errors.js";
import { ErrorNotice, Spinner, Toast } from "./feedback.js";
import { useResource, useStore } from "./hooks.js";
import { h } from "./hyperscript.js";
import { joinParts, languageStore, t, toggleLanguage } from "./i18n.js";
import { getHomeUrl, routeStore, signOut } from "./router.js";
import { SignIn, isTeacher } from "./sign-in.js";

/** @typedef {{api: import("./api.js").ApiClient, user?: Http.Identity}} PageData */

const LOGO_URL = new URL("logo.svg", import.meta.url).href;

/** @param {string} title */
export function useTitle(title) {
  useLayoutEffect(() => void (document.title = joinParts(title, "Viva")), [title]);
}

/**
 * Navigates to `url`. The promise never settles, so a page loader that returns it keeps showing the spinner.
 * @param {string} url
 * @returns {Promise<never>}
 */
export const redirectTo = (url) => new Promise(() => location.replace(url));

/** @param {WithChildren<{title: string, actions?: Child}>} props */
export const Card = ({ title, actions, children }) =>
  h("section.card.stack", h(".row.apart", h("h2", title), actions), children);

/** @param {{variant?: string}} props */
export function HomeLink({ variant }) {
  const href = getHomeUrl();
  return href && h(LinkButton, { href, variant }, t("Start page", "返回首页"));
}

/** @param {{user?: Http.Identity}} props */
function NavigationBar({ user }) {
  /** @type {(label: string, href: string) => Child} */
  const renderLink = (label, href) => {
    const isCurrent = new URL(href, location.href).pathname === location.pathname;
    return h("a.button.quiet", { href, "aria-current": isCurrent ? "page" : undefined }, label);
  };
  const homeUrl = getHomeUrl();
  const logo = [h("img", { src: LOGO_URL, alt: "", width: 28, height: 28 }), h("span", "Viva")];
  return h(
    "nav.navbar",
    homeUrl ? h("a.brand", { href: homeUrl, "aria-label": "Viva" }, logo) : h("span.brand", logo),
    isTeacher(user) && [renderLink(t("Practise", "练习"), "."), renderLink(t("Teach", "教学"), "teacher")],
    user?.role === "owner" && renderLink(t("Inspect", "诊断"), "inspector"),
    h(Button, { variant: "quiet", lang: t("zh-CN", "en"), onClick: toggleLanguage }, t("中文", "EN")),
    user && h(Button, { variant: "quiet", onClick: signOut }, t("Sign out", "退出")),
  );
}

/** @param {{error: Error, onRetry: () => Promise<void>}} props */
export function PageError({ error, onRetry }) {
  if (error instanceof ApiError && (error.status === 401 || error.code === "FORBIDDEN")) {
    return h(".card.stack.narrow", h(SignIn, { error, onSignIn: onRetry }));
  }
  return h(
    ".card.stack.narrow",
    h("h1", t("This page cannot be shown", "无法打开这个页面")),
    h(ErrorNotice, { error }),
    h(".row", h(Button, { variant: "primary", onClick: onRetry }, t("Try again", "重试")), h(HomeLink, {})),
  );
}

/**
 * Renders `Page` with the result of `loadPage` as its props. `loadPage` runs again if the session or a token changes.
 * @template {PageData} Data
 * @param {() => Promise<Data>} loadPage
 * @param {(props: Data) => Child} Page
 */
export function mountPage(loadPage, Page) {
  function PageLoader() {
    const { data, error, reload } = useResource(loadPage);
    const content = error
      ? h(PageError, { error, onRetry: reload })
      : data
        ? createElement(ApiContext.Provider, { value: data.api }, h(Page, data))
        : h(Spinner, {});
    return [h(NavigationBar, { user: data?.user }), h("main", content)];
  }

  function App() {
    useStore(languageStore);
    const { params, credentialVersion } = useStore(routeStore);
    return [h(PageLoader, { key: `${params.session} ${credentialVersion}` }), h(Toast, {})];
  }

  document.body.replaceChildren();
  render(h(App, {}), document.body);
  // A page restored from the back/forward cache may hold a closed socket or a signed-out user's data.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
