import { call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { failure, isAbort } from "../lib/ui.js";

/** @import {Project} from "../types.js" */

/**
 * A progress bar with a caption.
 * @param {HTMLElement} root
 * @returns {(text: string, done?: number, total?: number) => void} shows it, or moves it on
 */
export function progressIn(root) {
  const [caption, bar] = [h("p", { role: "status" }), h("progress", { "aria-label": "Progress" })];
  const element = h("div.notice", caption, bar);
  return (text, done = 0, total = 0) => {
    if (element.parentNode !== root) fill(root, element);
    caption.textContent = text;
    if (done && total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  };
}

/**
 * Shows how the server's work on a project is going, until a request for it is answered.
 * @template T
 * @param {HTMLElement} root
 * @param {string} route of the project
 * @param {string} text shown until the server names a stage
 * @param {Promise<T>} request
 */
export async function withProgress(root, route, text, request) {
  const interval = 250; // ms
  const show = progressIn(root);
  const answered = new AbortController();
  const poll = async () => {
    /** @type {Project | undefined} */
    const project = await call("GET", route, undefined, answered.signal).catch(() => undefined);
    if (answered.signal.aborted) return;
    if (project?.progress) {
      const { stage, done, total } = project.progress;
      show(`${stage[0].toUpperCase()}${stage.slice(1)}${stage === "reading scans" ? `: ${done} of ${total}` : "…"}`, done, total);
    }
    timer = setTimeout(poll, interval);
  };
  let timer = setTimeout(poll, interval);
  show(text);
  try {
    return await request;
  } catch (error) {
    if (!isAbort(error)) fill(root, failure(error));
    throw error;
  } finally {
    answered.abort();
    clearTimeout(timer);
  }
}
