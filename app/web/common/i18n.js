// Each text is written at its point of use in both languages: t("English", "中文").
import { Store } from "./store.js";

const STORAGE_KEY = "viva.language";

export const languageStore = new Store("en");

/** @param {string} defaultLanguage The interview's or the browser's. The user's stored choice overrides it. */
export function setDefaultLanguage(defaultLanguage) {
  const language = localStorage.getItem(STORAGE_KEY) ?? (defaultLanguage.startsWith("zh") ? "zh" : "en");
  document.documentElement.lang = getLocale(language);
  languageStore.setState(language);
}

export function toggleLanguage() {
  const language = t("zh", "en");
  localStorage.setItem(STORAGE_KEY, language);
  setDefaultLanguage(language);
}

/** @type {<const English, const Chinese>(english: English, chinese: Chinese) => English | Chinese} */
export const t = (english, chinese) => (languageStore.state === "zh" ? chinese : english);

/** @param {string | null} [language] */
export const getLocale = (language) => ((language ?? languageStore.state) === "zh" ? "zh-CN" : "en");

/**
 * Returns `translation` in the current language, with each `{name}` replaced by `params[name]`.
 * @param {Translation} translation
 * @param {Record<string, unknown>} params
 */
export const interpolate = (translation, params) =>
  t(...translation).replace(/\{(\w+)\}/g, (_, name) => [params[name] ?? ""].flat().join(t(", ", "、")));

/** @type {(count: number, englishNoun: string, chineseNoun: string) => string} */
export const formatCount = (count, englishNoun, chineseNoun) =>
  t(`${count} ${englishNoun}${count === 1 ? "" : "s"}`, `${count} ${chineseNoun}`);

/** @param {number | null | undefined} score */
export const formatScore = (score) => (typeof score === "number" ? String(Math.round(score)) : "–");

/** @param {string | number | null | undefined} time */
export const formatDateTime = (time) =>
  time ? new Date(time).toLocaleString(getLocale(), { dateStyle: "medium", timeStyle: "short" }) : "";

/** @param {number} durationMs */
export function formatDuration(durationMs) {
  const seconds = Math.max(0, Math.ceil(durationMs / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {(string | false | null | undefined)[]} parts */
export const joinParts = (...parts) => parts.filter(Boolean).join(" · ");

setDefaultLanguage(navigator.language);
