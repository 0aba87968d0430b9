// Scans on their way to the server. They go on whatever tab is open, and what was refused is kept until it has been seen.

import { call, checkSize } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { button, note, report, wording } from "../lib/ui.js";
import { progressIn } from "./progress.js";
import { Puzzle, routeOf } from "./puzzle.js";

/** @type {Map<string, Uploads>} */
const byProject = new Map();

addEventListener("beforeunload", (event) => {
  if ([...byProject.values()].some((uploads) => uploads.busy)) event.preventDefault();
});

export class Uploads {
  /** Says which files were refused. Each tab shows it. */
  refusals = h("div.stack.contents");
  /** @type {string[]} */
  #reasons = [];
  #sent = 0;
  #total = 0;
  #queue = Promise.resolve();
  #showProgress = () => {};
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {string} name of the project */
  static of(name) {
    const uploads = byProject.get(name) ?? new Uploads(name);
    byProject.set(name, uploads);
    return uploads;
  }

  get busy() {
    return this.#sent < this.#total;
  }

  /**
   * @param {File[]} files
   * @param {number} mostBytes
   */
  add(files, mostBytes) {
    if (!this.busy) this.#sent = this.#total = 0;
    this.#total += files.length;
    for (const file of files) this.#queue = this.#queue.then(() => this.#send(file, mostBytes));
  }

  /**
   * Waits until no upload is left.
   * @param {HTMLElement} root shows how they are going
   */
  async finished(root) {
    const show = progressIn(root);
    this.#showProgress = () => this.busy && show(`Adding scan ${this.#sent + 1} of ${this.#total}`, this.#sent, this.#total);
    this.#showProgress();
    while (this.busy) await this.#queue;
  }

  /**
   * Waits for the uploads of another window or device, and the short gaps between them.
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  async finishedElsewhere(root, signal) {
    const [interval, quietLooks] = [400, 2]; // ms; in a row
    progressIn(root)("Scans are being added from another window…");
    for (let quiet = 0; quiet < quietLooks; ) {
      await new Promise((resolve) => setTimeout(resolve, interval));
      quiet = (await call("GET", routeOf(this.#name), undefined, signal)).uploading ? 0 : quiet + 1;
    }
    Puzzle.forget();
  }

  /**
   * @param {File} file
   * @param {number} mostBytes
   */
  async #send(file, mostBytes) {
    try {
      checkSize(file, mostBytes);
      await call("PUT", `${routeOf(this.#name)}/scans/${encodeURIComponent(file.name)}`, file);
    } catch (error) {
      const reason = wording(error);
      this.#refuse(reason.includes(file.name) ? reason : `${file.name}: ${reason}`);
    }
    Puzzle.forget();
    this.#sent++;
    this.#showProgress();
  }

  /** @param {string} reason */
  #refuse(reason) {
    const dismiss = () => fill(this.refusals, (this.#reasons = []));
    this.#reasons.push(reason);
    fill(this.refusals, note("bad", h("strong", `${count(this.#reasons.length, "file")} could not be added`),
      h("div.reasons", this.#reasons.map((text) => h("p", text))), button("Dismiss", dismiss)));
    if (!this.refusals.isConnected) report(reason);
  }
}
