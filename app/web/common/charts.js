import { h } from "./hyperscript.js";
import { formatDateTime, formatScore, t } from "./i18n.js";
import { getScoreTone } from "./labels.js";

const CHART = { width: 340, height: 120, axisWidth: 28, margin: 8 };

/** @param {{fraction: number, tone: Tone}} props */
export const Bar = ({ fraction, tone }) => h(".bar", { class: tone, style: { "--fraction": fraction } });

/** @param {{topics: readonly {topic: string, score: number}[]}} props */
export const TopicBars = ({ topics }) =>
  h(
    ".bars",
    topics.map(({ topic, score }) => [
      h("span", topic || t("General", "综合")),
      h(Bar, { fraction: score / 100, tone: getScoreTone(score) }),
      h("strong", formatScore(score)),
    ]),
  );

/** @param {{sessions: Http.Session[]}} props At least two, oldest first. */
export function ScoreChart({ sessions }) {
  const { width, height, axisWidth, margin } = CHART;
  /** @param {number} score */
  const getY = (score) => margin + (height - 2 * margin) * (1 - score / 100);
  const points = sessions.map(({ score, createdAt }, index) => ({
    x: axisWidth + margin + ((width - axisWidth - 2 * margin) * index) / (sessions.length - 1),
    y: getY(score ?? 0),
    title: `${formatDateTime(createdAt)} · ${formatScore(score)}`,
  }));
  const label = `${t("Scores over time", "成绩走势")}: ${sessions.map(({ score }) => formatScore(score)).join(", ")}`;
  return h(
    "svg.score-chart",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    [0, 50, 100].map((score) => [
      h("line", { x1: axisWidth, x2: width, y1: getY(score), y2: getY(score) }),
      h("text", { x: axisWidth - 6, y: getY(score) + 3, "text-anchor": "end" }, score),
    ]),
    h("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    points.map(({ x, y, title }) => h("circle", { cx: x, cy: y, r: 3.5 }, h("title", title))),
  );
}

/** @param {{items: [value: Child, label: string][]}} props */
export const Statistics = ({ items }) =>
  h(
    ".statistics",
    items.map(([value, label]) => h("p", h("strong", value), h("small", label))),
  );
