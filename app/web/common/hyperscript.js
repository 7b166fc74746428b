import { createElement, isValidElement } from "../vendor/preact/preact.js";

/**
 * Creates a Preact node without JSX: `h("p.muted", {id: "x"}, "text")` or `h(Component, props, ...children)`.
 * A selector's tag defaults to `div`, and its props are optional.
 * @type {Hyperscript}
 */
export const h = (/** @type {any} */ type, /** @type {any[]} */ ...children) => {
  const props = children[0]?.constructor === Object && !isValidElement(children[0]) ? children.shift() : {};
  if (typeof type !== "string") return createElement(type, props, ...children);
  const [tagName, ...classNames] = type.split(".");
  const className = joinClasses(...classNames, props.class) || undefined;
  return createElement(tagName || "div", { ...props, class: className }, ...children);
};

/** @param {(string | false | null | undefined)[]} classNames */
export const joinClasses = (...classNames) => classNames.filter(Boolean).join(" ");
