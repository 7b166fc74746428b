import { useApi } from "../common/api.js";
import { ErrorNotice, Notice } from "../common/feedback.js";
import { h } from "../common/hyperscript.js";
import { formatCount, t } from "../common/i18n.js";
import { useEffect, useState } from "../vendor/preact/hooks.js";

/** @typedef {{done: number, total: number}} Progress */
/**
 * @typedef {object} BankCheck
 * @property {Map<number, Http.Diagnostic[]>} failures Findings by question index.
 * @property {Progress} [progress]
 * @property {Error} [error]
 */

/**
 * Streams the self-check of `bank`. The request is aborted when `bank` changes or the component unmounts.
 * @param {Http.Bank | undefined} bank
 */
export function useBankCheck(bank) {
  const api = useApi();
  const [check, setCheck] = useState(/** @type {BankCheck} */ ({ failures: new Map() }));
  useEffect(() => {
    /** @type {BankCheck["failures"]} */
    const failures = new Map();
    setCheck({ failures: new Map(), progress: bank && { done: 0, total: bank.questions.length } });
    if (!bank) return;
    const controller = new AbortController();
    const readEvents = async () => {
      for await (const event of api.streamEvents("POST /banks/check", { body: bank, signal: controller.signal })) {
        if (event.type === "check") failures.set(event.index, event.findings);
        if (event.type === "progress") setCheck({ failures: new Map(failures), progress: event });
      }
    };
    readEvents().catch((error) => controller.signal.aborted || setCheck({ failures, error }));
    return () => controller.abort();
  }, [api, bank]);
  return check;
}

/** @param {{label: string, progress?: Progress}} props */
export const ProgressBar = ({ label, progress }) =>
  h(
    "label.progress",
    h("small", label, progress && ` ${progress.done} / ${progress.total}`),
    h("progress", { value: progress?.done, max: progress?.total ?? 1 }),
  );

/** @param {{check: BankCheck}} props */
export function CheckStatus({ check: { failures, progress, error } }) {
  if (error) return h(ErrorNotice, { error });
  if (!progress) return null;
  if (progress.done < progress.total)
    return h(ProgressBar, { label: t("Checking the questions", "正在检查题目"), progress });
  const checkedCount = formatCount(progress.total, "question", "道题");
  return failures.size
    ? h(
        Notice,
        { tone: "fair" },
        t(
          `Checked ${checkedCount}: ${failures.size} to look at.`,
          `已检查 ${checkedCount}，其中 ${failures.size} 道需要你看一下。`,
        ),
      )
    : h(
        Notice,
        { tone: "good" },
        t(`Checked ${checkedCount}: nothing to look at.`, `已检查 ${checkedCount}，没有发现问题。`),
      );
}
