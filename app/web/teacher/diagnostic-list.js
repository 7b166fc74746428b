import { formatDiagnostic, formatLocation } from "../common/diagnostics.js";
import { Tag } from "../common/feedback.js";
import { h } from "../common/hyperscript.js";
import { t } from "../common/i18n.js";

const MAX_LISTED_DIAGNOSTICS = 500;

/** @param {{count: number}} props */
export const OverflowCount = ({ count }) => count > 0 && h("small", t(`and ${count} more`, `另有 ${count} 条`));

/** @param {{title: string, tone: Tone, diagnostics: Http.Diagnostic[]}} props */
export function DiagnosticList({ title, tone, diagnostics }) {
  const items = diagnostics
    .slice(0, MAX_LISTED_DIAGNOSTICS)
    .map((diagnostic) => h("li", h("strong", formatLocation(diagnostic)), " ", formatDiagnostic(diagnostic)));
  return (
    diagnostics.length > 0 &&
    h(
      "details",
      { open: true },
      h("summary", title, " ", h(Tag, { tone }, diagnostics.length)),
      h("ul.diagnostics.scrollable", items),
      h(OverflowCount, { count: diagnostics.length - items.length }),
    )
  );
}

/**
 * The self-check's findings for one question.
 * @param {{findings: Http.Diagnostic[] | undefined}} props
 */
export const Findings = ({ findings = [] }) =>
  findings.length > 0 &&
  h(
    "ul.findings",
    findings.map((finding) => h("li", formatDiagnostic(finding))),
  );
