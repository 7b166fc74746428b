import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
import { createPortal } from "../vendor/preact/preact.js";
import { Button, Form } from "./controls.js";
import { h } from "./hyperscript.js";
import { t } from "./i18n.js";

/** @import { ButtonProps, FormValues } from "./controls.js" */
/** @typedef {{title: string, submitLabel: string, onSubmit?: (values: FormValues) => unknown}} DialogProps */

/**
 * A modal form, open while mounted. It closes once `onSubmit` has succeeded, and has no Cancel button without one.
 * @param {WithChildren<DialogProps & {onClose: () => void}>} props
 */
export function Dialog({ title, submitLabel, onSubmit, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const closeDialog = () => dialog.current?.close();
  /** @param {FormValues} values */
  const submitForm = async (values) => {
    await onSubmit?.(values);
    closeDialog();
  };
  const actions = onSubmit && h(Button, { onClick: closeDialog }, t("Cancel", "取消"));
  const content = h(
    "dialog.stack",
    { ref: dialog, "aria-label": title, onClose },
    h("h2", title),
    h(Form, { submitLabel, onSubmit: submitForm, actions }, children),
  );
  // The portal keeps this form out of any form that contains the component.
  return createPortal(content, document.body);
}

/**
 * A button that opens a `Dialog` containing `children`.
 * @param {WithChildren<DialogProps & {text?: string, button?: ButtonProps}>} props
 */
export function DialogButton({ text, button, children, ...dialogProps }) {
  const [isOpen, setIsOpen] = useState(false);
  return [
    h(Button, { ...button, onClick: () => setIsOpen(true) }, text),
    isOpen && h(Dialog, { ...dialogProps, onClose: () => setIsOpen(false) }, children),
  ];
}
