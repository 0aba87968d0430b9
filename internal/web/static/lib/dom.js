/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Gives an element attributes, listeners (as "onclick") and children. Strings always become text.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[] | Attributes)[]} content
 */
function furnish(element, content) {
  for (const item of content.flat()) {
    if (item === false || item === null || item === undefined) continue;
    if (item instanceof Node || typeof item !== "object") {
      element.append(item instanceof Node ? item : String(item));
      continue;
    }
    for (const [name, value] of Object.entries(item)) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value);
      else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * Makes an element from its tag and classes, as in "p.muted".
 * @template {string} S
 * @param {S} selector
 * @param {...(Child | Child[] | Attributes)} content
 * @returns {HTMLElementTagNameMap[(S extends `${infer Tag}.${string}` ? Tag : S) & keyof HTMLElementTagNameMap]}
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return /** @type {any} */ (furnish(element, content));
}

/**
 * @param {string} tag
 * @param {...(Child | Child[] | Attributes)} content
 */
export function svg(tag, ...content) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), content);
}

/**
 * Replaces an element's children. If that removes the focused element, its successor by id gets the focus.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren();
  furnish(element, children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} selector of something that the shell always has */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

const icons = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  check: "M4.5 12.5l5 5 10-11",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  spark: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  warning: "M12 4L2.5 20h19zM12 10v4M12 17v.1",
  shuffle: "M20 12a8 8 0 1 1-2.6-5.9M18 2v5h-5",
};

/** @typedef {keyof typeof icons} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icons[name] }));
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}
