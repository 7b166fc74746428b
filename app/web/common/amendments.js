// Dialogs that change marks, shared by the report and the review queue.
import { useApi } from "./api.js";
import { Checkbox, TextareaField } from "./controls.js";
import { Dialog, DialogButton } from "./dialog.js";
import { showToast } from "./feedback.js";
import { h } from "./hyperscript.js";
import { formatCount, t } from "./i18n.js";

/** @import { FormValues } from "./controls.js" */
/** @typedef {{sessionId: number, position: number, point: number}} KeyPointReference */

/** @param {{sessionId: number, answer: Http.Answer, onChange: (report: Http.Report) => unknown}} props */
export function CorrectionButton({ sessionId, answer, onChange }) {
  const api = useApi();
  /** @param {FormValues} values */
  const onSubmit = async ({ content = "" }) =>
    onChange(
      await api.requestJson("POST /sessions/{session_id}/messages/{message_id}/correction", {
        path: { session_id: sessionId, message_id: answer.messageId },
        body: { content },
      }),
    );
  return (
    answer.correctable &&
    h(
      DialogButton,
      {
        text: t("Edit transcript", "更正文字"),
        button: { variant: "quiet", icon: "pencil" },
        title: t("Correct a misheard answer", "更正识别错误"),
        submitLabel: t("Save", "保存"),
        onSubmit,
      },
      h(TextareaField, {
        label: t("What was really said", "实际所说的内容"),
        help: t(
          "It is marked again as an answer, and the original stays visible.",
          "更正后会作为回答重新评分，原文仍会保留显示。",
        ),
        name: "content",
        defaultValue: answer.content,
        rows: 7,
        required: true,
      }),
    )
  );
}

/**
 * @param {object} props
 * @param {KeyPointReference} props.reference
 * @param {Http.MarkedPoint} props.keyPoint
 * @param {Http.Answer[]} props.answers
 * @param {() => unknown} props.onAccept
 * @param {() => void} props.onClose
 */
export function AcceptPhrasingDialog({
  reference: { sessionId, position, point },
  keyPoint,
  answers,
  onAccept,
  onClose,
}) {
  const api = useApi();
  /** @param {FormValues} values */
  const onSubmit = async ({ phrasing = "", allGroups }) => {
    const result = await api.requestJson("POST /sessions/{session_id}/accepted-phrasings", {
      path: { session_id: sessionId },
      body: { position, point, phrasing, allGroups: Boolean(allGroups) },
    });
    const answerCount = formatCount(result.answers, "answer", "个回答");
    const interviewCount = formatCount(result.interviews, "interview", "场面试");
    showToast(
      t(
        `Accepted in ${interviewCount}. Marking again: ${answerCount}.`,
        `已对 ${interviewCount}生效，正在重新评分 ${answerCount}。`,
      ) + (result.bankUpdated ? "" : t(" The bank no longer has this key point.", "题库中已没有这个要点。")),
    );
    await onAccept();
  };
  return h(
    Dialog,
    {
      title: t("Accept a phrasing for the class", "为全班认可一种说法"),
      submitLabel: t("Accept", "认可"),
      onSubmit,
      onClose,
    },
    h("p", keyPoint.text),
    h(TextareaField, {
      label: t("Phrasing that covers this point", "可算作答到这个要点的说法"),
      help: t(
        "It is added to the bank, and the class's answers are marked again. Their reports say so.",
        "它会加入题库，全班的相关回答将重新评分，并在报告中注明。",
      ),
      name: "phrasing",
      defaultValue: keyPoint.quote || answers.at(-1)?.content,
      required: true,
    }),
    h(Checkbox, { label: t("Mark other groups' answers again too", "其他班级的回答也重新评分"), name: "allGroups" }),
  );
}
