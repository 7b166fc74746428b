import { useApi, useQuery } from "../common/api.js";
import { LinkButton, SelectField } from "../common/controls.js";
import { DialogButton } from "../common/dialog.js";
import { EmptyState, Notice, Tag } from "../common/feedback.js";
import { h } from "../common/hyperscript.js";
import { formatCount, formatDateTime, t } from "../common/i18n.js";
import { getLabel } from "../common/labels.js";
import { buildPageUrl } from "../common/router.js";
import { Table } from "../common/table.js";
import { BankImport, getEditorUrl } from "./bank-import.js";

/** @import { BankSummary } from "../common/interview-options.js" */

const MAX_PAGE_SIZE = 500;

/**
 * Returns the invitations to `bankId` that can still start an interview, among its latest `MAX_PAGE_SIZE`.
 * @param {string} bankId
 */
export function useOpenInvitations(bankId) {
  const { data } = useQuery("GET /invitations", { query: { bankId, limit: MAX_PAGE_SIZE } });
  const now = new Date();
  return (data?.items ?? []).filter(
    ({ revoked, used, attempts, deadline }) => !revoked && used < attempts && new Date(deadline) > now,
  );
}

/** @param {{bankId: string}} props */
function OpenInvitationsWarning({ bankId }) {
  const { length } = useOpenInvitations(bankId);
  const count = formatCount(length, "open invitation", "份尚未用完的邀请");
  return length > 0 && h(Notice, { tone: "fair" }, t(`${count} will no longer start.`, `${count}将无法再开始面试。`));
}

/** @param {{bank: BankSummary, onDelete: () => Promise<void>}} props */
function BankActions({ bank: { id, title }, onDelete }) {
  const api = useApi();
  const path = { bank_id: id };
  /** @param {import("../common/controls.js").FormValues} values */
  const exportBank = ({ format }) => {
    const query = /** @type {Http.Routes["GET /banks/{bank_id}/export"]["query"]} */ ({ format });
    return api.downloadFile("GET /banks/{bank_id}/export", { path, query }, `${id}.${format}`);
  };
  const deleteBank = async () => {
    await api.requestJson("DELETE /banks/{bank_id}", { path });
    await onDelete();
  };
  return h(
    ".row",
    h(
      LinkButton,
      { href: buildPageUrl("teacher", { view: "invitations", bankId: id }), variant: "quiet" },
      t("Invite", "邀请"),
    ),
    h(
      DialogButton,
      {
        text: t("Export", "导出"),
        button: { variant: "quiet" },
        title: t("Export the bank", "导出题库"),
        submitLabel: t("Download", "下载"),
        onSubmit: exportBank,
      },
      h(SelectField, {
        label: t("Format", "格式"),
        name: "format",
        options: [
          ["xlsx", "Excel"],
          ["yaml", "YAML"],
          ["json", "JSON"],
        ],
      }),
    ),
    h(
      DialogButton,
      {
        text: t("Delete", "删除"),
        button: { variant: "quiet danger" },
        title: t(`Delete “${title || id}”?`, `删除“${title || id}”？`),
        submitLabel: t("Delete", "删除"),
        onSubmit: deleteBank,
      },
      h("p", t("Interviews and reports made from it are kept.", "已有的面试和报告会保留。")),
      h(OpenInvitationsWarning, { bankId: id }),
    ),
  );
}

/** @param {import("./page.js").ViewProps} props */
export function BankList({ banks, reloadBanks }) {
  /** @type {import("../common/table.js").Column<BankSummary>[]} */
  const columns = [
    [
      t("Bank", "题库"),
      ({ id, title, practice }) =>
        h(
          "span",
          h("a", { href: getEditorUrl(id) }, title || id),
          " ",
          practice && h(Tag, {}, t("Open for practice", "开放练习")),
        ),
    ],
    [t("Language", "语言"), ({ language }) => getLabel(language)],
    [t("Questions", "题数"), ({ questionCount }) => questionCount],
    [t("Changed", "更新时间"), ({ updatedAt }) => formatDateTime(updatedAt)],
    ["", (bank) => h(BankActions, { bank, onDelete: reloadBanks })],
  ];
  return [
    h(BankImport, {}),
    h(
      "section.card",
      banks.length
        ? h(Table, { columns, items: banks, getKey: (/** @type {BankSummary} */ bank) => bank.id })
        : h(EmptyState, {}, t("No banks yet.", "还没有题库。")),
    ),
  ];
}
