import { h } from "./hyperscript.js";

const PATHS = {
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5 11a7 7 0 0 0 14 0M12 18v3",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6 6l12 12M18 6L6 18",
  tilde: "M5 13.5c2-4 4.5-4 7-1.5s5 2.5 7-1.5",
  dash: "M6 12h12",
  question: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19.5v.1",
  repeat: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5",
  hint: "M9.5 20h5M9 16.5h6c0-2.5 3-3.5 3-7a6 6 0 0 0-12 0c0 3.5 3 4.5 3 7z",
  skip: "M6 6l8 6-8 6zM18 6v12",
  pencil: "M4 20l1-4L16.5 4.5l3 3L8 19z",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  pause: "M9 5v14M15 5v14",
  play: "M8 5l11 7-11 7z",
  send: "M12 19V5M6 11l6-6 6 6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9.5l5-5 5 5M5 20h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  target: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  plus: "M12 5v14M5 12h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName}} props */
export const Icon = ({ name }) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
