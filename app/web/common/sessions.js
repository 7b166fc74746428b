import { Button } from "./controls.js";
import { ApiError, formatError } from "./errors.js";
import { Tag, showToast } from "./feedback.js";
import { h } from "./hyperscript.js";
import { formatDateTime, formatScore, t } from "./i18n.js";
import { formatStudent, getBankTitle, getLabel, getScoreTone } from "./labels.js";
import { buildSessionUrl } from "./router.js";

/** @import { ApiClient } from "./api.js" */

/**
 * Returns the `studentId` under which the interviews of `user` are stored. The owner has none from the school.
 * @param {Http.Identity} user
 */
export const getOwnStudentId = (user) => user.studentId ?? user.name ?? user.role;

export const ReviewTag = () => h(Tag, { tone: "fair" }, t("Needs review", "待复核"));

/** @param {{session: Http.Session}} props */
export function SessionResult({ session: { status, score, answered, drawn, needsReview } }) {
  if (status !== "FINISHED") return h(Tag, { tone: "info" }, getLabel(status));
  if (answered === null) return h(Tag, {}, t("Marking", "评分中"));
  return h(
    "span.session-result",
    h(Tag, { tone: getScoreTone(score) }, formatScore(score)),
    h("small", t(`${answered} of ${drawn} answered`, `已答 ${answered}/${drawn}`)),
    needsReview && h(ReviewTag, {}),
  );
}

/** @type {(api: ApiClient, body: Http.Routes["POST /sessions"]["body"]) => Promise<void>} */
export const startInterview = async (api, body) =>
  location.assign(buildSessionUrl("interview", await api.requestJson("POST /sessions", { body })));

/** @param {{api: ApiClient, request: Http.Routes["POST /sessions"]["body"]}} props */
export function WeakPointsButton({ api, request }) {
  const onClick = () =>
    startInterview(api, { ...request, weakPoints: true, style: "practice" }).catch((error) => {
      if (!(error instanceof ApiError && error.params.reason === "NO_WEAK_POINTS")) throw error;
      showToast(formatError(error));
    });
  return h(Button, { icon: "target", onClick }, t("Practise my weak points", "专练薄弱点"));
}

/**
 * @param {string} page The page that each row links to.
 * @returns {import("./table.js").Column<Http.Session>[]}
 */
export const getSessionColumns = (page) => [
  [
    t("Student", "学生"),
    (session) => h("a", { href: buildSessionUrl(page, session) }, formatStudent(session) || `#${session.sessionId}`),
  ],
  [t("Group", "班级"), ({ group }) => group],
  [t("Bank", "题库"), (session) => h("span", getBankTitle(session), " ", h(Tag, {}, getLabel(session.style)))],
  [t("Date", "时间"), ({ createdAt }) => formatDateTime(createdAt)],
  [t("Result", "结果"), (session) => h(SessionResult, { session })],
];
