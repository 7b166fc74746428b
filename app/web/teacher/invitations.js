import { useApi } from "../common/api.js";
import { DialogButton } from "../common/dialog.js";
import { EmptyState, Tag } from "../common/feedback.js";
import { h } from "../common/hyperscript.js";
import { formatCount, formatDateTime, formatScore, t } from "../common/i18n.js";
import { formatStudent, getBankTitle, getLabel, getScoreTone } from "../common/labels.js";
import { Card } from "../common/layout.js";
import { buildSessionUrl } from "../common/router.js";
import { PagedTable, usePagedList } from "../common/table.js";
import { FilterForm, getFilterQuery } from "./filters.js";
import { CopyButton, InvitationForm } from "./invitation-form.js";

/** @typedef {RouteResponse<"GET /invitations">["items"][number]} Invitation */

/** @type {Record<NonNullable<Invitation["bankProblem"]>, Translation>} */
const BANK_PROBLEM_LABELS = {
  DELETED: ["Bank deleted: cannot start", "题库已删除，无法开始"],
  CANNOT_DRAW: ["No questions left: cannot start", "没有可用题目，无法开始"],
  FEWER_QUESTIONS: ["Fewer questions than set", "题目少于设定的数量"],
};

/** @param {Invitation} invitation */
const hasHiddenAnswers = ({ style, answersReleased }) => style === "exam" && !answersReleased;

/** @param {Invitation} invitation */
const renderBank = (invitation) =>
  h(
    ".row.cell",
    getBankTitle(invitation),
    invitation.bankProblem && h(Tag, { tone: "bad" }, t(...BANK_PROBLEM_LABELS[invitation.bankProblem])),
    invitation.answersPublic && h(Tag, { tone: "fair" }, t("Answers are public", "答案已公开")),
  );

/** @param {Invitation} invitation */
function renderStatus({ status, score, sessionId, revoked, answersReleased, style }) {
  const statusTag =
    status === "MISSED"
      ? h(Tag, { tone: "bad" }, t("Absent", "缺席"))
      : h(Tag, { tone: status === "IN_PROGRESS" ? "info" : "plain" }, getLabel(status));
  return h(
    ".row.cell",
    status === "FINISHED" && sessionId !== null
      ? [
          h("a", { href: buildSessionUrl("report", { sessionId }) }, getLabel(status)),
          h(Tag, { tone: getScoreTone(score) }, formatScore(score)),
        ]
      : statusTag,
    revoked && h(Tag, {}, t("Withdrawn", "已撤销")),
    answersReleased && style === "exam" && h(Tag, { tone: "info" }, t("Answers released", "已公布答案")),
  );
}

/** @param {{invitations: Invitation[], onChange: () => Promise<void>}} props */
function ReleaseButton({ invitations, onChange }) {
  const api = useApi();
  const onSubmit = async () => {
    await api.requestJson("POST /invitations/release", { body: { invitationIds: invitations.map(({ id }) => id) } });
    await onChange();
  };
  const text = t("Release answers", "公布答案");
  const listedCount = formatCount(invitations.length, "exam invitation", "份考核邀请");
  const unfinishedCount = invitations.filter(
    ({ status, revoked }) => status !== "FINISHED" && status !== "MISSED" && !revoked,
  ).length;
  return h(
    DialogButton,
    {
      text,
      button: { variant: "small" },
      title: t("Release the answers?", "要公布答案吗？"),
      submitLabel: text,
      onSubmit,
    },
    h(
      "p",
      t(
        `Reports will show key points and reference answers for the ${listedCount} listed. This cannot be undone.`,
        `列表中 ${listedCount}的报告将显示要点和参考答案。此操作无法撤销。`,
      ),
    ),
    unfinishedCount > 0 && h("p", t(`Not finished yet: ${unfinishedCount}.`, `其中 ${unfinishedCount} 份尚未完成。`)),
  );
}

/** @param {import("./page.js").ViewProps} props */
export function Invitations({ banks }) {
  const api = useApi();
  const { student, studentId, group, bankId } = getFilterQuery();
  const list = usePagedList("GET /invitations", { student, studentId, group, bankId });
  const releasableInvitations = list.data?.items.filter(hasHiddenAnswers) ?? [];

  /** @param {Invitation} invitation */
  const renderActions = (invitation) => {
    const onSubmit = async () => {
      await api.requestJson("DELETE /invitations/{invitation_id}", { path: { invitation_id: invitation.id } });
      await list.reload();
    };
    const text = t("Withdraw", "撤销");
    const title = t("Withdraw this invitation?", "撤销这份邀请？");
    return (
      !invitation.revoked &&
      h(
        ".row",
        h(CopyButton, { text: invitation.url, variant: "quiet" }, t("Copy link", "复制链接")),
        h(
          DialogButton,
          { text, button: { variant: "quiet danger" }, title, submitLabel: text, onSubmit },
          h("p", formatStudent(invitation)),
          h(
            "p.muted",
            t(
              "The link will start no more interviews. Reports already earned stay.",
              "链接将无法再开始面试，已有的报告仍可查看。",
            ),
          ),
        ),
      )
    );
  };

  /** @type {import("../common/table.js").Column<Invitation>[]} */
  const columns = [
    [t("Student", "学生"), formatStudent],
    [t("Group", "班级"), (invitation) => invitation.group],
    [t("Bank", "题库"), renderBank],
    [t("Status", "状态"), renderStatus],
    [t("Used", "已用次数"), ({ used, attempts }) => `${used} / ${attempts}`],
    [t("Deadline", "截止时间"), ({ deadline }) => formatDateTime(deadline)],
    ["", renderActions],
  ];
  return [
    banks.length
      ? h(InvitationForm, { banks, onCreate: list.reload })
      : h("section.card", h(EmptyState, {}, t("Upload a bank first.", "请先上传题库。"))),
    h(
      Card,
      {
        title: t("Invitations made", "已发出的邀请"),
        actions:
          releasableInvitations.length > 0 &&
          h(ReleaseButton, { invitations: releasableInvitations, onChange: list.reload }),
      },
      h(FilterForm, { banks, names: ["student", "group", "bankId"], onRefresh: list.reload }),
      h(PagedTable, { list, columns, getKey: (/** @type {Invitation} */ invitation) => invitation.id }),
    ),
  ];
}
