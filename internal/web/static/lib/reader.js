import { call, checkSize } from "./api.js";
import { fill, h } from "./dom.js";
import { acceptDrops, cameraButton, dropZone, examplePhoto, fileButton } from "./intake.js";
import { button, heading, isAbort, note, waiting, wording } from "./ui.js";

/** @import {Child} from "./dom.js" */
/** @import {Visit} from "../types.js" */

/**
 * @typedef {object} ReaderOptions
 * @property {"sudoku" | "set"} name of the route and of the example
 * @property {string} title
 * @property {string} about
 * @property {string} invitation
 * @property {string} advice
 * @property {string} [accept] the file types, if not only pictures
 * @property {(reply: any, signal: AbortSignal) => Promise<HTMLElement>} present shows what the server read
 * @property {(signal: AbortSignal) => Promise<void>} live runs the camera
 * @property {() => Child[]} [extra] more controls for the invitation
 */

/** A page that takes one picture at a time: the invitation, then the camera or a wait, then the answer. */
export class Reader {
  body = h("div.body");
  #step = new AbortController();
  #again = button("Start again", () => this.invite(), { id: "again", icon: "undo" });
  #visit;
  #options;

  /**
   * @param {Visit} visit
   * @param {ReaderOptions} options
   */
  constructor(visit, options) {
    this.#visit = visit;
    this.#options = options;
    fill(visit.root, heading(options.title, options.about, this.#again), this.body);
    visit.signal.addEventListener("abort", () => this.#step.abort());
    const pasted = (/** @type {string} */ text) => options.accept && this.read(new File([text], "the pasted text"));
    acceptDrops(visit.signal, ([file]) => this.read(file), pasted);
    this.invite();
  }

  /**
   * Stops what the page was doing and does something else. If that fails, the invitation returns with the reason.
   * @param {string} text shown meanwhile
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   */
  async begin(text, task) {
    this.#step.abort();
    const { signal } = (this.#step = new AbortController());
    this.#again.hidden = false;
    fill(this.body, waiting(text));
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted && !isAbort(error)) this.invite(error);
    }
  }

  /** @param {unknown} [error] */
  invite(error) {
    const { name, invitation, advice, accept, extra } = this.#options;
    const take = (/** @type {File[]} */ [file]) => this.read(file);
    const example = () => this.begin("Rendering an example…", async (signal) => this.read(await examplePhoto(name, signal)));
    this.#step.abort();
    this.#again.hidden = true;
    fill(this.body, error !== undefined && note("bad", wording(error)), dropZone(invitation, advice,
      fileButton("Choose a file", take, { accept, kind: "primary", icon: "upload" }),
      cameraButton(take, () => this.watch()),
      button("Try an example", example, { id: "example", icon: "spark" }),
      ...(extra?.() ?? []),
    ));
  }

  watch() {
    return this.begin("Starting the camera…", this.#options.live);
  }

  /** @param {File} file */
  read(file) {
    return this.begin("Reading…", async (signal) => {
      checkSize(file, this.#visit.app.limits.photo);
      const reply = await call("POST", `${this.#options.name}?name=${encodeURIComponent(file.name)}`, file, signal);
      const view = await this.#options.present(reply, signal);
      if (!signal.aborted) fill(this.body, view);
    });
  }
}
