// Page parameters are in the URL fragment. Tokens are moved from it to storage before a page reads it.
import { Store } from "./store.js";

const LOGIN_KEY = "viva.login";
const INVITATION_KEY = "viva.invitation";

/** @typedef {Record<string, string | undefined>} PageParams */

/** `credentialVersion` increases whenever a token is stored. */
export const routeStore = new Store({ params: /** @type {PageParams} */ ({}), credentialVersion: 0 });

/** @type {Set<() => boolean>} A guard returns false to cancel a navigation within the page. */
export const navigationGuards = new Set();

/** @type {string | null} */
let signInCode = null;

function readFragment() {
  const { token, signin, ...params } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (token) sessionStorage.setItem(getLinkTokenKey(params) ?? LOGIN_KEY, token);
  signInCode = signin ?? null;
  history.replaceState(null, "", buildPageUrl(location.pathname, params));
  routeStore.setState({ params, credentialVersion: routeStore.state.credentialVersion + (token || signin ? 1 : 0) });
}

/** @param {PageParams} params */
function getLinkTokenKey({ session }) {
  if (session) return `viva.session.${session}`;
  return location.pathname.endsWith("/invite") ? INVITATION_KEY : undefined;
}

/** Returns the token of the interview or invitation that this page shows. */
export function getLinkToken() {
  const key = getLinkTokenKey(routeStore.state.params);
  return key ? sessionStorage.getItem(key) : null;
}

export const getLoginToken = () => sessionStorage.getItem(LOGIN_KEY) ?? localStorage.getItem(LOGIN_KEY);

export function consumeSignInCode() {
  const code = signInCode;
  signInCode = null;
  return code;
}

/**
 * School computers are shared, so a login lasts only as long as the tab unless `isPersistent`.
 * @param {string} token
 */
export function storeLoginToken(token, { isPersistent = false } = {}) {
  sessionStorage.removeItem(LOGIN_KEY);
  (isPersistent ? localStorage : sessionStorage).setItem(LOGIN_KEY, token);
}

export function signOut() {
  sessionStorage.clear();
  localStorage.removeItem(LOGIN_KEY);
  location.replace(".");
}

/** Returns the start page, or the invitation for a student with no login, or undefined if neither can be opened. */
export function getHomeUrl() {
  if (getLoginToken()) return ".";
  return sessionStorage.getItem(INVITATION_KEY) ? "invite" : undefined;
}

/** @param {object} values Null, undefined and empty values are omitted. */
export const buildQuery = (values) =>
  String(new URLSearchParams(Object.entries(values).filter(([, value]) => (value ?? "") !== "")));

/** @type {(page: string, params: object) => string} */
export const buildPageUrl = (page, params) => [page, buildQuery(params)].filter(Boolean).join("#");

/**
 * The server's own `url` fields are not used: its public origin may differ from the one in use.
 * @type {(page: string, access: {sessionId: number, token?: string}) => string}
 */
export const buildSessionUrl = (page, { sessionId, token }) => buildPageUrl(page, { session: sessionId, token });

addEventListener("hashchange", ({ oldURL }) => {
  if ([...navigationGuards].every((guard) => guard())) readFragment();
  else history.pushState(null, "", oldURL);
});
readFragment();
