import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";

const HTML_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const SINK_MESSAGE = "Render user content as text nodes, never as HTML.";

export default [
  { ignores: ["app/web/vendor/", ".venv*/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { "react-hooks": reactHooks },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "max-lines": ["error", { max: 300, skipBlankLines: true, skipComments: true }],
      "no-restricted-properties": ["error", ...HTML_SINKS.map((property) => ({ property, message: SINK_MESSAGE }))],
      "no-restricted-syntax": ["error", { selector: "[name=dangerouslySetInnerHTML]", message: SINK_MESSAGE }],
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
    },
  },
  { files: ["app/web/client/capture.js"], languageOptions: { globals: globals.audioWorklet } },
  { files: ["app/web/tools/**"], languageOptions: { globals: globals.node } },
  {
    files: ["app/web/client/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: "^(?!\\./)", message: "client/ has no dependencies." }] }],
    },
  },
];
