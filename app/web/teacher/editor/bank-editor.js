import { useApi } from "../../common/api.js";
import { Button, Checkbox, InputField, LinkButton, SelectField } from "../../common/controls.js";
import { Dialog } from "../../common/dialog.js";
import { ApiError } from "../../common/errors.js";
import { ErrorNotice, Notice, Tag, renderResource, showToast } from "../../common/feedback.js";
import { useAction, useResource, useWindowEvent } from "../../common/hooks.js";
import { h } from "../../common/hyperscript.js";
import { formatCount, t } from "../../common/i18n.js";
import { buildPageUrl, navigationGuards } from "../../common/router.js";
import { useCallback, useLayoutEffect, useState } from "../../vendor/preact/hooks.js";
import { CheckStatus, useBankCheck } from "../bank-check.js";
import { useOpenInvitations } from "../bank-list.js";
import { bindField, createQuestionDraft, isBlankNewQuestion, serializeQuestion } from "./draft.js";
import { QuestionList } from "./question-list.js";

/** @import { QuestionDraft } from "./draft.js" */
/** @typedef {{bank: Http.Bank, etag: string}} VersionedBank */

/** @type {(response: Response) => Promise<VersionedBank>} */
const readVersionedBank = async (response) => ({
  bank: await response.json(),
  etag: response.headers.get("ETag") ?? "",
});

/** @param {boolean} hasUnsavedChanges */
function useUnsavedChangesGuard(hasUnsavedChanges) {
  useWindowEvent("beforeunload", (event) => hasUnsavedChanges && event.preventDefault());
  useLayoutEffect(() => {
    const guard = () =>
      !hasUnsavedChanges || confirm(t("Leave without saving your changes?", "修改尚未保存，确定离开吗？"));
    navigationGuards.add(guard);
    return () => navigationGuards.delete(guard);
  }, [hasUnsavedChanges]);
}

/** @param {{bankId: string}} props */
function AffectedInvitationsNotice({ bankId }) {
  const { length } = useOpenInvitations(bankId).filter(({ bankProblem }) => bankProblem);
  const count = formatCount(length, "open invitation", "份尚未用完的邀请");
  const href = buildPageUrl("teacher", { view: "invitations", bankId });
  return (
    length > 0 &&
    h(
      Notice,
      { tone: "fair", action: h(LinkButton, { href, variant: "small" }, t("See them", "查看")) },
      t(`The bank no longer has enough questions for ${count}.`, `题库中的题目已不够 ${count}使用。`),
    )
  );
}

/** @param {{initial: VersionedBank}} props */
function BankForm({ initial }) {
  const api = useApi();
  const [saved, setSaved] = useState(initial);
  const [form, setForm] = useState(() => ({
    ...initial.bank,
    questions: initial.bank.questions.map((question) => createQuestionDraft(question)),
    isEdited: false,
  }));
  const [hasConflict, setHasConflict] = useState(false);
  const [checkTarget, setCheckTarget] = useState(/** @type {{bank: Http.Bank, keys: number[]} | null} */ (null));
  const check = useBankCheck(checkTarget?.bank);
  const { isBusy, error, runAction } = useAction();
  useUnsavedChangesGuard(form.isEdited);

  /** @param {Partial<typeof form>} changes */
  const updateForm = (changes) => setForm((previous) => ({ ...previous, ...changes, isEdited: true }));
  const { id, title, language, practice } = form;
  const drafts = form.questions.filter((draft) => !isBlankNewQuestion(draft));
  /** @param {QuestionDraft[]} includedDrafts */
  const serializeBank = (includedDrafts) => ({
    ...saved.bank,
    title,
    language,
    practice,
    questions: includedDrafts.map(serializeQuestion),
  });
  /** @param {QuestionDraft[]} checkedDrafts */
  const startCheck = (checkedDrafts) =>
    setCheckTarget(
      checkedDrafts.length ? { bank: serializeBank(checkedDrafts), keys: checkedDrafts.map(({ key }) => key) } : null,
    );

  /** @param {string} [expectedEtag] Omit it to overwrite any stored version. */
  async function saveBank(expectedEtag) {
    const response = await api.sendRequest("PUT /banks/{bank_id}", {
      path: { bank_id: id },
      body: serializeBank(drafts),
      headers: expectedEtag ? { "If-Match": expectedEtag } : {},
    });
    const result = await readVersionedBank(response);
    const questions = result.bank.questions.map((question, index) => createQuestionDraft(question, drafts[index]?.key));
    setSaved(result);
    setForm({ ...result.bank, questions, isEdited: false });
    startCheck(questions.filter(({ key }, index) => drafts[index]?.isEdited || findingsByKey.has(key)));
    showToast(t("Saved", "已保存"));
  }

  const saveUnlessChanged = () =>
    saveBank(saved.etag).catch((error) => {
      if (!(error instanceof ApiError && error.code === "BANK_CHANGED")) throw error;
      setHasConflict(true);
    });

  const findingsByKey = new Map(
    [...check.failures].map(([index, findings]) => [checkTarget?.keys[index] ?? -1, findings]),
  );
  return [
    h(
      ".stack.tight.save-bar",
      h(
        ".row.apart",
        h("h1", saved.bank.title || id),
        h(
          ".row",
          form.isEdited && h(Tag, { tone: "fair" }, t("Unsaved changes", "有未保存的修改")),
          h(Button, { onClick: () => startCheck(drafts) }, t("Check all", "全部检查")),
          h(Button, { variant: "primary", onClick: () => runAction(saveUnlessChanged) }, t("Save", "保存")),
        ),
      ),
      h(ErrorNotice, { error }),
      h(CheckStatus, { check }),
    ),
    h(AffectedInvitationsNotice, { key: saved.etag, bankId: id }),
    h(
      ".stack",
      { inert: isBusy }, // The response replaces the form's state, so an edit made during the request would be lost.
      h(
        "section.card.stack",
        h(
          ".fields",
          h(InputField, { label: t("Title", "名称"), ...bindField(form, "title", updateForm) }),
          h(SelectField, {
            label: t("Language", "语言"),
            options: ["zh", "en"],
            selected: language,
            onSelect: (value) => updateForm({ language: /** @type {typeof language} */ (value) }),
          }),
        ),
        h(Checkbox, {
          label: t("Students may practise on it by themselves", "允许学生自行练习"),
          checked: practice,
          onChange: () => updateForm({ practice: !practice }),
        }),
      ),
      h(QuestionList, {
        drafts: form.questions,
        language,
        findingsByKey,
        onChange: (questions) => updateForm({ questions }),
      }),
    ),
    hasConflict &&
      h(
        Dialog,
        {
          title: t("The bank has changed", "题库已被修改"),
          submitLabel: t("Save anyway", "仍然保存"),
          onSubmit: () => saveBank(),
          onClose: () => setHasConflict(false),
        },
        h(
          "p",
          t(
            "It was edited, imported or deleted after you opened it. Saving now replaces those changes with this page.",
            "你打开之后，有人编辑、导入或删除了这个题库。现在保存，会用本页的内容覆盖那些改动。",
          ),
        ),
      ),
  ];
}

/** @param {{bankId: string}} props */
export function BankEditor({ bankId }) {
  const api = useApi();
  const loadBank = useCallback(
    () => api.sendRequest("GET /banks/{bank_id}", { path: { bank_id: bankId } }).then(readVersionedBank),
    [api, bankId],
  );
  return renderResource(useResource(loadBank), (initial) => h(BankForm, { initial }));
}
