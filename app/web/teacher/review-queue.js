import { AcceptPhrasingDialog, CorrectionButton } from "../common/amendments.js";
import { useApi } from "../common/api.js";
import { Button, InputField, LinkButton } from "../common/controls.js";
import { EmptyState, ErrorNotice, Notice, Tag, renderResource } from "../common/feedback.js";
import { useAction, useWindowEvent } from "../common/hooks.js";
import { h } from "../common/hyperscript.js";
import { joinParts, t } from "../common/i18n.js";
import { VERDICTS, formatStudent, getBankTitle, getLabel } from "../common/labels.js";
import { AnswerView, CodeBlock, DisputeNote, JudgeReason, VerdictTag } from "../common/marks.js";
import { buildSessionUrl } from "../common/router.js";
import { usePagedList } from "../common/table.js";
import { useState } from "../vendor/preact/hooks.js";
import { FilterForm, getFilterQuery } from "./filters.js";

/** @typedef {RouteResponse<"GET /reviews">} ReviewPage */
/** @typedef {ReviewPage["items"][number]} ReviewItem */
/** @typedef {{key: string, label: string, variant?: string, run: () => unknown}} Command */

/** @param {ReviewItem} item */
const getItemKey = ({ sessionId, position, point }) => `${sessionId} ${position} ${point}`;

/** @param {{item: ReviewItem, onChange: () => unknown}} props */
function ReviewDetails({ item, onChange }) {
  const { sessionId, point, keyPoint, reasons, answers, otherTurns, disputes } = item;
  const confidence = typeof keyPoint?.confidence === "number" && `${Math.round(100 * keyPoint.confidence)}%`;
  return [
    h(
      ".row.apart",
      h("small", joinParts(formatStudent(item), item.group, getBankTitle(item), getLabel(item.style))),
      h(
        ".row",
        reasons.map((reason) => h(Tag, { tone: reason === "DISPUTED" ? "bad" : "fair" }, getLabel(reason))),
      ),
    ),
    h("h2.preserve-lines", item.question),
    h(CodeBlock, { code: item.code }),
    keyPoint &&
      h(
        ".stack.tight.reviewed-point",
        h("strong", keyPoint.text),
        h(
          ".row",
          h(VerdictTag, { verdict: keyPoint.verdict, needsReview: false }),
          confidence && h("small", t(`Confidence ${confidence}`, `把握 ${confidence}`)),
        ),
        h(JudgeReason, { reason: keyPoint.reason }),
      ),
    item.keyPoints.map(({ text, verdict, needsReview }) =>
      h(".row.apart.reviewed-point", h("span", text), h(VerdictTag, { verdict, needsReview })),
    ),
    [...answers, ...otherTurns]
      .toSorted((first, second) => first.messageId - second.messageId)
      .map((answer) =>
        h(
          AnswerView,
          {
            key: answer.messageId,
            language: item.language,
            answer: { ...answer, evidence: answer.evidence.filter((span) => point === null || span.point === point) },
          },
          h(CorrectionButton, { sessionId, answer, onChange }),
        ),
      ),
    disputes.map((dispute) => h(DisputeNote, { key: dispute.id, dispute })),
  ];
}

/**
 * Renders a button for each command and binds its key. Commands run one at a time.
 * @param {{groups: Command[][]}} props
 */
function CommandBar({ groups }) {
  const { isBusy, error, runAction } = useAction();
  useWindowEvent("keydown", (event) => {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    const isTyping = target instanceof Element && target.closest("input, select, textarea, dialog");
    const command = groups.flat().find((candidate) => candidate.key === key.toUpperCase());
    if (!command || isTyping || repeat || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    runAction(command.run);
  });
  /** @param {Command} command */
  const renderButton = ({ key, label, variant = "small", run }) =>
    h(Button, { key, shortcut: key, variant, onClick: () => runAction(run) }, label);
  return h(
    ".stack.tight.command-bar",
    { "aria-busy": isBusy },
    h(ErrorNotice, { error }),
    h(
      ".row.apart",
      groups.map((commands) => h(".row", commands.map(renderButton))),
    ),
  );
}

/**
 * Decided items are removed locally; the queue is reloaded only when empty, so its order is stable while it is in use.
 * @param {{page: ReviewPage, list: ReturnType<typeof usePagedList<"GET /reviews">>}} props
 */
function ReviewWorkspace({ page, list }) {
  const api = useApi();
  const [selectedIndex, setSelectedIndex] = useState(0);
  const [note, setNote] = useState("");
  const [isPhrasingOpen, setIsPhrasingOpen] = useState(false);
  const [lastOverride, setLastOverride] = useState(/** @type {{item: ReviewItem, id: number} | null} */ (null));
  const index = Math.max(0, Math.min(selectedIndex, page.items.length - 1));
  const item = page.items.at(index);

  /** @param {ReviewItem} decidedItem */
  async function removeItem(decidedItem) {
    const items = page.items.filter((other) => other !== decidedItem);
    setNote("");
    if (items.length) list.setData({ ...page, items, total: page.total - 1 });
    else await list.reload();
  }

  /** @type {(item: ReviewItem, verdict?: Http.Verdict) => Promise<void>} */
  const decideItem = async (item, verdict) => {
    const { position, point } = item;
    const path = { session_id: item.sessionId };
    if (verdict && point !== null && verdict !== item.keyPoint?.verdict) {
      const body = { position, point, verdict, reason: note.trim() || t("Reviewed by the teacher", "经老师复核") };
      const report = await api.requestJson("POST /sessions/{session_id}/overrides", { path, body });
      const id = report.questions.find((other) => other.position === position)?.keyPoints[point].overrides.at(-1)?.id;
      setLastOverride(id === undefined ? null : { item, id });
    } else {
      await api.requestJson("POST /sessions/{session_id}/confirmations", { path, body: { position, point } });
      setLastOverride(null);
    }
    await removeItem(item);
  };

  /** @param {{item: ReviewItem, id: number}} override */
  async function undoOverride({ item, id }) {
    const path = { session_id: item.sessionId, override_id: id };
    await api.requestJson("DELETE /sessions/{session_id}/overrides/{override_id}", { path });
    setLastOverride(null);
    list.setData({ ...page, items: page.items.toSpliced(index, 0, item), total: page.total + 1 });
    setSelectedIndex(index);
  }

  /** @param {number} targetIndex */
  async function selectItem(targetIndex) {
    if (targetIndex === page.items.length) await list.loadMore();
    setNote("");
    setSelectedIndex(targetIndex);
  }

  /** @type {Command[]} */
  const decisions = [];
  /** @type {Command[]} */
  const navigation = [];
  if (item) {
    const label = item.keyPoint ? t("Keep the verdict", "维持原判") : t("Mark as reviewed", "标为已复核");
    decisions.push({ key: "C", label, variant: "small primary", run: () => decideItem(item) });
    navigation.push(
      { key: "K", label: t("Previous", "上一条"), variant: "quiet", run: () => selectItem(index - 1) },
      { key: "J", label: t("Next", "下一条"), variant: "quiet", run: () => selectItem(index + 1) },
    );
  }
  if (item?.keyPoint) {
    for (const [offset, verdict] of VERDICTS.entries()) {
      decisions.push({ key: String(offset + 1), label: getLabel(verdict), run: () => decideItem(item, verdict) });
    }
    decisions.push({ key: "A", label: t("Accept phrasing", "认可说法"), run: () => setIsPhrasingOpen(true) });
  }
  if (lastOverride) {
    const label = t("Undo the last override", "撤销上次改判");
    navigation.push({ key: "U", label, variant: "quiet", run: () => undoOverride(lastOverride) });
  }

  return h(
    "section.card.stack.review",
    item
      ? [
          h(
            ".row.apart",
            h(
              "strong",
              { role: "status" },
              t(`${index + 1} of ${page.total} to review`, `待复核 ${index + 1} / ${page.total}`),
            ),
            h(
              LinkButton,
              { href: buildSessionUrl("report", item), variant: "quiet" },
              t("Open the report", "打开报告"),
            ),
          ),
          h(ReviewDetails, { key: getItemKey(item), item, onChange: list.reload }),
          item.keyPoint
            ? h(InputField, {
                label: t("Reason for an override (optional)", "改判理由（可选）"),
                value: note,
                onInput: ({ currentTarget }) => setNote(currentTarget.value),
                onKeyDown: ({ key, isComposing, currentTarget }) =>
                  key === "Enter" && !isComposing && currentTarget.blur(),
              })
            : h(Notice, {}, t("To give credit for a key point, open the report.", "如需给某个要点加分，请打开报告。")),
        ]
      : h(EmptyState, {}, t("Nothing to review.", "没有需要复核的评分。")),
    h(CommandBar, { groups: [decisions, navigation] }),
    isPhrasingOpen &&
      item?.keyPoint &&
      item.point !== null &&
      h(AcceptPhrasingDialog, {
        reference: { ...item, point: item.point },
        keyPoint: item.keyPoint,
        answers: item.answers,
        onAccept: list.reload,
        onClose: () => setIsPhrasingOpen(false),
      }),
  );
}

/** @param {import("./page.js").ViewProps} props */
export function ReviewQueue({ banks }) {
  const api = useApi();
  const query = getFilterQuery();
  const list = usePagedList("GET /reviews", query);
  return [
    renderResource(list, (page) => h(ReviewWorkspace, { key: JSON.stringify(query), page, list })),
    h(
      "section.card",
      h(FilterForm, {
        banks,
        names: ["student", "group", "bankId", "style"],
        onRefresh: list.reload,
        exporter: {
          label: t("Export overrides", "导出改判记录"),
          download: (query) => api.downloadFile("GET /overrides/export", { query }, "overrides.jsonl"),
        },
      }),
    ),
  ];
}
