import { ApiClient } from "../common/api.js";
import { Form, LinkButton } from "../common/controls.js";
import { ERROR_MESSAGES } from "../common/error-messages.js";
import { Notice, Tag } from "../common/feedback.js";
import { h } from "../common/hyperscript.js";
import { formatDateTime, setDefaultLanguage, t } from "../common/i18n.js";
import { formatStudent, getBankTitle, getLabel } from "../common/labels.js";
import { mountPage, useTitle } from "../common/layout.js";
import { ResumeField } from "../common/resume-field.js";
import { buildSessionUrl, getLinkToken } from "../common/router.js";
import { useState } from "../vendor/preact/hooks.js";

async function loadPage() {
  const api = new ApiClient(getLinkToken());
  const invitation = await api.requestJson("GET /invitation");
  if (invitation.language) setDefaultLanguage(invitation.language);
  return { api, invitation };
}

/**
 * Returns why no interview can be started or continued, if that is so.
 * @param {RouteResponse<"GET /invitation">} invitation
 */
function getUnavailableReason({ interviews, revoked, deadline, used, attempts, bankProblem }) {
  if (interviews.some(({ status }) => status === "IN_PROGRESS")) return undefined;
  if (revoked) return t(...ERROR_MESSAGES.INVITATION_REVOKED);
  const hasCreatedInterview = interviews.some(({ status }) => status === "CREATED");
  if (used >= attempts && !hasCreatedInterview) return t(...ERROR_MESSAGES.NO_ATTEMPTS_LEFT);
  if (new Date(deadline) < new Date()) return t(...ERROR_MESSAGES.DEADLINE_PASSED);
  if (!hasCreatedInterview && (bankProblem === "DELETED" || bankProblem === "CANNOT_DRAW")) {
    return t("Its questions are no longer available. Tell your teacher.", "这场面试的题目已不可用，请告知老师。");
  }
}

/** @param {Awaited<ReturnType<typeof loadPage>>} props */
function InvitationPage({ api, invitation }) {
  useTitle(t("Invitation", "面试邀请"));
  const { language, style, mode, attempts, used, deadline, interviews } = invitation;
  const { questionCount, timeLimitMinutes: minutes } = invitation;
  const [resume, setResume] = useState("");
  const needsResume = invitation.projectQuestionCount > 0 && interviews.every(({ status }) => status === "FINISHED");
  const unavailableReason = getUnavailableReason(invitation);
  const isInProgress = interviews.some(({ status }) => status === "IN_PROGRESS");
  const submitLabel = isInProgress ? t("Continue the interview", "继续面试") : t("Start interview", "开始面试");
  const onSubmit = async () => {
    const access = interviews.find(({ status }) => status === "IN_PROGRESS");
    const body = { resume };
    location.assign(
      buildSessionUrl("interview", access ?? (await api.requestJson("POST /invitation/start", { body }))),
    );
  };
  const resumeFields = needsResume && [
    h(
      "p",
      t(
        "This interview asks about your own projects. Give your résumé, or describe a project in a few sentences.",
        "这场面试会问到你自己的项目。请提供简历，或用几句话写下你在一个项目里做过的事。",
      ),
    ),
    h(ResumeField, { value: resume, onChange: setResume, required: true }),
  ];
  const reportLinks = interviews
    .filter(({ status }) => status === "FINISHED")
    .map((access, index) =>
      h(LinkButton, { href: buildSessionUrl("report", access) }, t(`Report ${index + 1}`, `报告 ${index + 1}`)),
    );
  const details = [
    [t("For", "受邀人"), formatStudent(invitation)],
    [t("Begin by", "截止时间"), formatDateTime(deadline)],
    [t("Attempts left", "剩余次数"), `${Math.max(0, attempts - used)} / ${attempts}`],
    [t("Questions", "题目数"), questionCount && questionCount + invitation.projectQuestionCount],
    [t("Time limit", "限时"), minutes && t(`${minutes} min`, `${minutes} 分钟`)],
  ].filter(([, value]) => value);
  return h(
    ".card.stack.narrow",
    h(
      ".stack.tight",
      h("h3", t("You are invited to an interview", "你收到一份面试邀请")),
      h("h1", getBankTitle(invitation)),
    ),
    h(
      ".row",
      [language, style, mode].map((value) => value && h(Tag, {}, getLabel(value))),
    ),
    h(
      "dl",
      details.map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
    invitation.record &&
      h(
        Notice,
        {},
        t(
          "Your spoken answers will be recorded. You and your teachers can play them in the report.",
          "你的语音回答会被录音，你和老师可以在报告中回放。",
        ),
      ),
    unavailableReason
      ? [h(Notice, {}, unavailableReason), h(".row", reportLinks)]
      : h(Form, { submitLabel, onSubmit, actions: reportLinks }, resumeFields),
  );
}

mountPage(loadPage, InvitationPage);
