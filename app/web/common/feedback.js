// Components that report status: tags, notices, placeholders and toasts.
import { formatError } from "./errors.js";
import { useStore } from "./hooks.js";
import { h } from "./hyperscript.js";
import { t } from "./i18n.js";
import { Store } from "./store.js";

/** @import { Resource } from "./hooks.js" */

const TOAST_DURATION_MS = 4000;
const ERROR_TOAST_DURATION_MS = 10_000;

const toastStore = new Store(/** @type {{text: string, tone: Tone} | null} */ (null));

/** @param {WithChildren<{tone?: Tone}>} props */
export const Tag = ({ tone = "plain", children }) => h("span.tag", { class: tone }, children);

/** @param {WithChildren<{tone?: Tone, action?: Child}>} props */
export const Notice = ({ tone = "plain", action, children }) =>
  h(".notice", { class: tone, role: tone === "bad" ? "alert" : undefined }, h("span", children), action);

/** @param {{error: Error | undefined}} props */
export const ErrorNotice = ({ error }) => error && h(".error", h(Notice, { tone: "bad" }, formatError(error)));

/** @param {WithChildren} props */
export const Spinner = ({ children = t("Loading…", "加载中…") }) =>
  h("p.loading", { role: "status" }, h("span.spinner"), children);

/** @param {WithChildren} props */
export const EmptyState = ({ children }) => h("p.empty", children);

/**
 * Renders a spinner until `resource` has data or an error.
 * @template Data
 * @param {Pick<Resource<Data>, "data" | "error">} resource
 * @param {(data: Data) => Child} renderData
 */
export const renderResource = ({ data, error }, renderData) => [
  h(ErrorNotice, { error }),
  data === undefined ? !error && h(Spinner, {}) : renderData(data),
];

/** @type {(text: string, tone?: Tone) => void} */
export const showToast = (text, tone = "good") => {
  const toast = { text, tone };
  toastStore.setState(toast);
  const durationMs = tone === "bad" ? ERROR_TOAST_DURATION_MS : TOAST_DURATION_MS;
  setTimeout(() => toastStore.state === toast && toastStore.setState(null), durationMs);
};

export function Toast() {
  const toast = useStore(toastStore);
  const onClick = () => toastStore.setState(null);
  return toast && h(".toast.notice", { class: toast.tone, role: "alert", onClick }, toast.text);
}
