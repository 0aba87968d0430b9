// Controls that every page uses. A shortcut is always a button's, so nothing works by key alone.

import { find, h, icon } from "./dom.js";
import { repeatedClicks } from "./taps.js";

/** @import {Child, Icon} from "./dom.js" */

/**
 * @typedef {object} ButtonOptions
 * @property {string} [id]
 * @property {string} [key] presses it from anywhere on the page
 * @property {Icon} [icon]
 * @property {string} [kind] classes: primary, quiet, danger, large, or bare to show the icon alone
 * @property {boolean} [pressed]
 * @property {boolean} [disabled]
 * @property {boolean} [single] takes a double-click as one
 */

/**
 * A button. It shows that it is busy, and takes no second press, until its action's promise settles.
 * @param {string} label
 * @param {() => unknown} action
 * @param {ButtonOptions} [options]
 */
export function button(label, action, { id, key, icon: name, kind = "", pressed, disabled, single } = {}) {
  const bare = kind.includes("bare");
  const element = h(
    "button",
    { type: "button", id, class: `button ${kind}`, disabled, "data-key": key, "aria-keyshortcuts": key, "aria-pressed": pressed?.toString() },
    bare && { "aria-label": label, title: key ? `${label} (${key})` : label },
    name && icon(name),
    !bare && [h("span", label), key && h("kbd", { "aria-hidden": "true" }, key)],
  );
  const isRepeat = repeatedClicks();
  element.onclick = async (event) => {
    if (element.ariaBusy || (single && isRepeat(event))) return;
    const result = action();
    if (!(result instanceof Promise)) return;
    element.ariaBusy = "true";
    await result.finally(() => (element.ariaBusy = null));
  };
  return element;
}

/**
 * A button that stays pressed.
 * @param {string} label
 * @param {(on: boolean) => void} change
 * @param {ButtonOptions} [options]
 */
export function toggle(label, change, options) {
  const element = button(label, () => {
    const on = element.ariaPressed !== "true";
    element.ariaPressed = String(on);
    change(on);
  }, { pressed: false, ...options });
  return element;
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input:not([type=radio], [type=checkbox], [type=range]), select, textarea");
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = { "=": "+", _: "-" }[event.key] ?? event.key.toLowerCase();
    const scope = document.querySelector("dialog[open]") ?? document;
    const target = [...scope.querySelectorAll("button")].find((b) => b.dataset.key === key && b.offsetParent);
    // A key held down may zoom or nudge, but must not answer question after question.
    if (!target || (event.repeat && !"+-xz".includes(key))) return;
    event.preventDefault();
    target.click();
  });
}

/** @param {string} text */
export function sentence(text) {
  const startsWithFile = /^[^:;]*\.[a-z]\w{1,3}([:,]| shows )/i.test(text);
  return (startsWithFile ? text : text.charAt(0).toUpperCase() + text.slice(1)) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export function wording(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * Shows an error over the page for a while.
 * @param {unknown} error
 */
export function report(error) {
  if (!isAbort(error)) toast("div.toast.bad", icon("warning"), h("p", wording(error)));
}

/**
 * Says over the page what has happened, and may offer to undo it.
 * @param {string} text
 * @param {() => Promise<unknown>} [undo]
 */
export function announce(text, undo) {
  /** @type {HTMLElement} */
  const shown = toast("div.toast", h("p", text), undo && button("Undo", () => undo().then(() => shown.remove()), { id: "undo-last", icon: "undo" }));
}

/**
 * @param {`div.${string}`} kind
 * @param {...Child} content
 */
function toast(kind, ...content) {
  /** @type {HTMLElement} */
  const element = h(kind, content, button("Dismiss", () => element.remove(), { icon: "close", kind: "bare quiet" }));
  find(".toasts").replaceChildren(element);
  setTimeout(() => element.remove(), 15_000);
  return element;
}

/**
 * An error that takes the place of a page.
 * @param {unknown} error
 */
export function failure(error) {
  return h("div.notice.bad", { role: "alert" }, icon("warning"), h("p", wording(error)), button("Try again", () => location.reload()));
}

/**
 * @param {"good" | "warn" | "bad" | "plain"} tone
 * @param {...(Child | Child[])} content
 */
export function note(tone, ...content) {
  return h(`div.note.${tone}`, { role: tone === "bad" ? "alert" : undefined }, tone !== "plain" && icon(tone === "good" ? "check" : "warning"), h("div", ...content));
}

/** @param {string} text */
export function waiting(text) {
  return h("div.notice", { role: "status" }, h("div.spinner"), h("p", text));
}

/**
 * @param {string} title
 * @param {string} about
 * @param {...Child} actions
 */
export function heading(title, about, ...actions) {
  return h("header.heading", h("div", h("h1", title), h("p.muted", about)), h("div.row", actions));
}

/**
 * Opens a dialog, which goes when it is closed or its page is left.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function dialog(title, ...content) {
  /** @type {HTMLDialogElement} */
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() });
  const close = button("Close", () => element.close(), { icon: "close", kind: "bare quiet" });
  element.append(h("header", h("h2", title), close), h("div.stack", ...content));
  find(".page").append(element);
  element.showModal();
  return element;
}

/**
 * Asks before something is lost.
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, verb) {
  return new Promise((resolve) => {
    const choices = [button("Keep it", () => box.close()), button(verb, () => box.close("yes"), { id: "confirm", kind: "danger" })];
    const box = dialog(title, h("p", text), h("div.row.end", choices));
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {[value: string, ...label: Child[]][]} options
 * @param {string} chosen
 */
export function choice(legend, name, options, chosen) {
  const labels = options.map(([value, ...label]) => h("label", h("input", { type: "radio", name, value, checked: value === chosen }), h("span", label)));
  return h("fieldset.choice", h("legend", legend), h("div", labels));
}
