// Buttons and forms. Fields are uncontrolled unless given a `value`, so a re-render keeps what the user typed.
import { useEffect } from "../vendor/preact/hooks.js";
import { formatError } from "./errors.js";
import { ErrorNotice, showToast } from "./feedback.js";
import { useAction } from "./hooks.js";
import { h } from "./hyperscript.js";
import { Icon } from "./icons.js";
import { getLabel } from "./labels.js";

/** @import { IconName } from "./icons.js" */
/** @import { LabelledValue } from "./labels.js" */
/** @typedef {Record<string, string | undefined>} FormValues */
/** @typedef {import("preact").LooseInputHTMLAttributes<HTMLInputElement>} InputProps */
/** @typedef {LabelledValue | [value: string, label: string]} SelectOption */
/**
 * @typedef {object} ButtonProps
 * @property {string} [variant] CSS classes: primary, quiet, small, danger.
 * @property {IconName} [icon]
 * @property {string} [label] The accessible name of a button with no text.
 * @property {boolean} [disabled]
 * @property {string} [lang]
 * @property {string} [shortcut] The key shown on the button; the caller binds it.
 */

/**
 * Shows a spinner while the promise returned by `onClick` is pending, and a toast if it rejects.
 * @param {WithChildren<ButtonProps & {onClick: () => unknown}>} props
 */
export function Button({ variant, icon, label, shortcut, onClick, children, ...attributes }) {
  const { isBusy, error, runAction } = useAction();
  useEffect(() => error && showToast(formatError(error), "bad"), [error]);
  return h(
    "button.button",
    {
      ...attributes,
      type: "button",
      class: variant,
      title: label,
      "aria-label": label,
      "aria-busy": isBusy,
      "aria-keyshortcuts": shortcut,
      onClick: () => runAction(onClick),
    },
    icon && h(Icon, { name: icon }),
    shortcut && h("kbd", { "aria-hidden": "true" }, shortcut),
    children,
  );
}

/** @param {WithChildren<{href: string, variant?: string}>} props */
export const LinkButton = ({ href, variant, children }) => h("a.button", { href, class: variant }, children);

/**
 * Returns the values of the non-empty fields of `form`.
 * @param {HTMLFormElement} form
 * @returns {FormValues}
 */
export const readForm = (form) =>
  Object.fromEntries(
    [...new FormData(form)].filter(([, value]) => String(value).trim()).map(([name, value]) => [name, String(value)]),
  );

/**
 * Shows an error thrown by `onSubmit` inside the form. `actions` are rendered beside the submit button.
 * @param {WithChildren<{submitLabel: string, onSubmit: (values: FormValues) => unknown, actions?: Child, disabled?: boolean}>} props
 */
export function Form({ submitLabel, onSubmit, actions, disabled, children }) {
  const { isBusy, error, runAction } = useAction();
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const handleSubmit = (event) => {
    event.preventDefault();
    const values = readForm(event.currentTarget);
    runAction(() => onSubmit(values));
  };
  return h(
    "form.stack",
    { onSubmit: handleSubmit },
    children,
    h(ErrorNotice, { error }),
    h(".row.actions", h("button.button.primary", { "aria-busy": isBusy, disabled }, submitLabel), actions),
  );
}

/** @param {WithChildren<{label: string, help?: Child}>} props */
export const Field = ({ label, help, children }) =>
  h("label.field", h("span", label), children, help && h("small", help));

/** @param {InputProps & {label: string, help?: Child}} props */
export const InputField = ({ label, help, ...attributes }) =>
  h(Field, { label, help }, h("input", { autocomplete: "off", .../** @type {{}} */ (attributes) }));

/** @param {ElementProps<"textarea"> & {label: string, help?: Child}} props */
export const TextareaField = ({ label, help, ...attributes }) =>
  h(Field, { label, help }, h("textarea", { rows: 3, ...attributes }));

/**
 * @param {object} props
 * @param {string} props.label
 * @param {readonly SelectOption[]} props.options
 * @param {string} [props.name]
 * @param {string | null} [props.selected]
 * @param {Child} [props.help]
 * @param {(value: string) => void} [props.onSelect]
 */
export function SelectField({ label, options, name, selected, help, onSelect }) {
  const items = options.map((option) => {
    const [value, text] = typeof option === "string" ? [option, getLabel(option)] : option;
    return h("option", { key: value, value, selected: value === selected }, text);
  });
  const select = h("select", { name, onChange: ({ currentTarget }) => onSelect?.(currentTarget.value) }, items);
  return h(Field, { label, help }, select);
}

/** @param {InputProps & {label: string}} props */
export const Checkbox = ({ label, ...attributes }) =>
  h("label.checkbox", h("input", { .../** @type {{}} */ (attributes), type: "checkbox" }), h("span", label));

/**
 * @param {object} props
 * @param {string} props.name
 * @param {string} props.legend
 * @param {[value: LabelledValue, description: string][]} props.options
 * @param {string} props.defaultValue
 */
export function RadioCards({ name, legend, options, defaultValue }) {
  const cards = options.map(([value, description]) =>
    h(
      "label.radio-card",
      h("input", { type: "radio", name, value, defaultChecked: value === defaultValue }),
      h("strong", getLabel(value)),
      h("small", description),
    ),
  );
  return h("fieldset", h("legend", legend), h(".radio-cards", cards));
}
