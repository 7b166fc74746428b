// The buttons that amend a report. Each replaces the displayed report with the one in the response.
import { AcceptPhrasingDialog } from "../common/amendments.js";
import { useApi } from "../common/api.js";
import { Button, SelectField, TextareaField } from "../common/controls.js";
import { DialogButton } from "../common/dialog.js";
import { h } from "../common/hyperscript.js";
import { t } from "../common/i18n.js";
import { VERDICTS } from "../common/labels.js";
import { useState } from "../vendor/preact/hooks.js";

/** @import { FormValues } from "../common/controls.js" */
/** @typedef {{view: import("./page.js").ReportView, question: Http.MarkedQuestion, point?: number}} ActionProps */
/** @typedef {Required<ActionProps>} KeyPointActionProps */

/** @param {KeyPointActionProps} props */
export function OverrideButton({ view, question: { position, keyPoints }, point }) {
  const api = useApi();
  /** @param {FormValues} values */
  const onSubmit = async ({ verdict, reason = "" }) =>
    view.setReport(
      await api.requestJson("POST /sessions/{session_id}/overrides", {
        path: { session_id: view.report.sessionId },
        body: { position, point, verdict: /** @type {Http.Verdict} */ (verdict), reason },
      }),
    );
  return h(
    DialogButton,
    {
      button: { variant: "quiet", icon: "pencil", label: t("Override", "改判") },
      title: t("Override the verdict", "改判"),
      submitLabel: t("Save", "保存"),
      onSubmit,
    },
    h("p", keyPoints[point].text),
    h(SelectField, {
      label: t("Verdict", "判定"),
      name: "verdict",
      options: VERDICTS,
      selected: keyPoints[point].verdict,
    }),
    h(TextareaField, {
      label: t("Reason", "理由"),
      help: t("It is kept in the report, with your name.", "理由会连同你的名字记录在报告中。"),
      name: "reason",
      required: true,
    }),
  );
}

/** @param {KeyPointActionProps} props */
export function UndoOverrideButton({ view, question, point }) {
  const api = useApi();
  const { overrides } = question.keyPoints[point];
  const path = { session_id: view.report.sessionId, override_id: overrides[overrides.length - 1].id };
  const onClick = async () =>
    view.setReport(await api.requestJson("DELETE /sessions/{session_id}/overrides/{override_id}", { path }));
  return h(Button, { variant: "quiet", icon: "repeat", label: t("Undo the override", "撤销改判"), onClick });
}

/** @param {ActionProps} props */
export function ConfirmButton({ view, question: { position }, point }) {
  const api = useApi();
  const options = { path: { session_id: view.report.sessionId }, body: { position, point } };
  const onClick = async () =>
    view.setReport(await api.requestJson("POST /sessions/{session_id}/confirmations", options));
  const text = point === undefined ? t("Mark as reviewed", "标为已复核") : t("Confirm", "确认");
  return h(Button, { variant: "quiet", icon: "check", onClick }, text);
}

/** @param {KeyPointActionProps} props */
export function AcceptPhrasingButton({ view, question: { position, keyPoints, answers }, point }) {
  const [isOpen, setIsOpen] = useState(false);
  const label = t("Accept a phrasing for the class", "为全班认可一种说法");
  return [
    h(Button, { variant: "quiet", icon: "plus", label, onClick: () => setIsOpen(true) }),
    isOpen &&
      h(AcceptPhrasingDialog, {
        reference: { sessionId: view.report.sessionId, position, point },
        keyPoint: keyPoints[point],
        answers,
        onAccept: view.reloadReport,
        onClose: () => setIsOpen(false),
      }),
  ];
}

/** @param {ActionProps} props */
export function DisputeButton({ view, question, point }) {
  const api = useApi();
  if (view.report.status !== "READY") return null;
  /** @param {FormValues} values */
  const onSubmit = async ({ reason = "" }) =>
    view.setReport(
      await api.requestJson("POST /sessions/{session_id}/disputes", {
        path: { session_id: view.report.sessionId },
        body: { position: question.position, point, reason },
      }),
    );
  return h(
    DialogButton,
    {
      text: t("Dispute", "提出异议"),
      button: { variant: "quiet", icon: "flag" },
      title: t("Ask your teacher to look at this mark", "请老师复核这项评分"),
      submitLabel: t("Send", "提交"),
      onSubmit,
    },
    h("p", point === undefined ? question.question : question.keyPoints[point].text),
    h(TextareaField, {
      label: t("Why do you think it is wrong?", "你认为哪里评错了？"),
      name: "reason",
      required: true,
    }),
  );
}
