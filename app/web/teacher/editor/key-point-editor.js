import { Button, InputField, TextareaField } from "../../common/controls.js";
import { h } from "../../common/hyperscript.js";
import { t } from "../../common/i18n.js";
import { useState } from "../../vendor/preact/hooks.js";
import { bindField, createPointDraft } from "./draft.js";

/** @import { PointDraft } from "./draft.js" */

/** @param {{point: PointDraft, onChange: (changes: Partial<PointDraft>) => void, onRemove: () => void}} props */
function KeyPointFields({ point, onChange, onRemove }) {
  const [hasStatements] = useState(Boolean(point.accepted || point.misconceptions));
  const isEmpty = !point.text.trim();
  const help = t("One a line.", "每行一条。");
  return h(
    ".point-editor",
    h(TextareaField, {
      label: t("Key point", "要点"),
      help: isEmpty && t("Write the point, or remove it.", "请填写要点，或删除这一项。"),
      rows: 2,
      "aria-invalid": isEmpty,
      ...bindField(point, "text", onChange),
    }),
    h(TextareaField, {
      label: t("Follow-up if it is missed", "遗漏时的追问"),
      rows: 2,
      ...bindField(point, "followUp", onChange),
    }),
    h(InputField, {
      label: t("Weight", "权重"),
      type: "number",
      min: 0,
      step: "any",
      ...bindField(point, "weight", onChange),
    }),
    h(Button, { variant: "quiet", icon: "cross", label: t("Remove key point", "删除要点"), onClick: onRemove }),
    h(
      "details",
      { open: hasStatements },
      h("summary", t("Other phrasings and common mistakes", "其他说法与常见误解")),
      h(
        ".columns",
        h(TextareaField, {
          label: t("Accepted phrasings", "认可的说法"),
          help,
          ...bindField(point, "accepted", onChange),
        }),
        h(TextareaField, {
          label: t("Misconceptions", "常见误解"),
          help,
          ...bindField(point, "misconceptions", onChange),
        }),
      ),
    ),
  );
}

/** @param {{keyPoints: PointDraft[], onChange: (keyPoints: PointDraft[]) => void}} props */
export const KeyPointEditor = ({ keyPoints, onChange }) => [
  keyPoints.map((point, index) =>
    h(KeyPointFields, {
      key: point.key,
      point,
      onChange: (changes) => onChange(keyPoints.with(index, { ...point, ...changes })),
      onRemove: () => onChange(keyPoints.toSpliced(index, 1)),
    }),
  ),
  h(
    ".row",
    h(
      Button,
      { variant: "small", icon: "plus", onClick: () => onChange([...keyPoints, createPointDraft({})]) },
      t("Add key point", "添加要点"),
    ),
    h(
      "small",
      t(
        "An empty follow-up is derived when you save, and so are the key points of a question that has none.",
        "留空的追问会在保存时自动生成；没有要点的题目也会自动生成要点。",
      ),
    ),
  ),
];
