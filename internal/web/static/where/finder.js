// The picture above, the photo below it, and every control at the bottom, where a thumb reaches.

import { call, checkSize, loadImage } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { acceptDrops, fileButton } from "../lib/intake.js";
import { boxOf, distance, ink, label, middle, pathOf, pixel, spotlight, stroke } from "../lib/paint.js";
import { button, isAbort, note, sentence, toggle, waiting, wording } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";
import { Shutter } from "./shutter.js";

/** @import {App, Box, Point} from "../types.js" */

/** @typedef {{image: HTMLImageElement, width: number, height: number}} Picture */
/** @typedef {{angle: number, chance: number, outline: Point[]}} Place */

/**
 * @typedef {object} Answer
 * @property {number} x
 * @property {number} y
 * @property {keyof typeof verdicts} verdict
 * @property {string} text
 * @property {string} hint
 * @property {Point[]} outline
 * @property {Point[]} [region]
 * @property {Place[]} places
 */

const verdicts = {
  sure: { word: "Sure", colour: ink.sure },
  likely: { word: "Likely", colour: ink.doubt },
  unsure: { word: "Not sure", colour: ink.doubt },
  plain: { word: "Plain", colour: ink.left },
  "not-found": { word: "Not found", colour: ink.wrong },
};
const hintKey = "where-hint";

/**
 * @param {Picture} picture
 * @returns {Box}
 */
const whole = ({ width, height }) => ({ x: 0, y: 0, width, height });

/** Takes photos of pieces, and shows the place of the one that is tapped. */
export class Finder {
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Picture | undefined} */
  #photo;
  /** @type {Answer[]} */
  #answers = [];
  #chosen = 0;
  #hint = localStorage.getItem(hintKey) === "true";
  /** @type {Shutter | undefined} */
  #shutter;
  #reading = new AbortController();
  #pane = h("div.pane");
  #card = h("div.answer", { id: "answer", role: "status" });
  #onPicture;
  #onPhoto;
  #app;
  #signal;
  #route;
  #pictureOf;
  #advice;

  /**
   * @param {App} app
   * @param {AbortSignal} signal
   * @param {string} route that takes a photo
   * @param {(mirror: boolean) => Promise<Picture>} pictureOf what the places are on
   * @param {string} advice on laying a piece out
   */
  constructor(app, signal, route, pictureOf, advice) {
    this.#app = app;
    this.#signal = signal;
    this.#route = route;
    this.#pictureOf = pictureOf;
    this.#advice = advice;
    this.#onPicture = new Viewer({ label: "Where the piece goes", signal, draw: (ctx) => this.#drawPicture(ctx) });
    this.#onPhoto = new Viewer({ label: "Your photo", signal, draw: (ctx) => this.#drawPhoto(ctx), tap: (at) => this.#choose(this.#nearest(at)) });
    const take = (/** @type {File[]} */ [file]) => this.read(file);
    acceptDrops(signal, take);
    const hint = toggle("Hint only", (on) => {
      this.#hint = on;
      localStorage.setItem(hintKey, String(on));
      this.#choose(this.#chosen);
    }, { id: "hint", icon: "bulb", key: "h", kind: "large", pressed: this.#hint });
    const camera = navigator.mediaDevices
      ? button("Camera", () => this.#watchOrSnap(), { id: "snap", icon: "camera", key: "c", kind: "primary large" })
      : fileButton("Camera", take, { accept: "image/*", capture: "environment", id: "snap", icon: "camera", kind: "primary large" });
    this.element = h("div.where", this.#onPicture.element, this.#pane, this.#card,
      h("div.thumb-bar", hint, fileButton("Choose a photo", take, { icon: "upload", kind: "bare large" }), camera));
  }

  async start() {
    await this.#showPicture(false);
    this.#invite();
  }

  /** @param {boolean} mirror */
  async #showPicture(mirror) {
    const picture = await this.#pictureOf(mirror);
    this.#picture = picture;
    this.#onPicture.fit(whole(picture));
  }

  /** @param {unknown} [error] */
  #invite(error) {
    this.#clear();
    fill(this.#pane, h("div.notice", h("h2", "Photograph a piece, or many"), h("p.muted", this.#advice)));
    fill(this.#card, error !== undefined && note("bad", wording(error)));
  }

  #clear() {
    this.#reading.abort();
    this.#answers = [];
    this.#onPicture.fit();
    fill(this.#card);
  }

  async #watchOrSnap() {
    if (this.#shutter?.element.isConnected) return this.#shutter.snap();
    this.#clear();
    try {
      this.#shutter ??= await Shutter.open(this.#signal, (file, tapped) => this.read(file, tapped));
      fill(this.#pane, this.#shutter.element);
      fill(this.#card, h("p.muted", "Tap a piece, or press Camera again."));
      await this.#shutter.resume();
    } catch (error) {
      if (!isAbort(error)) this.#invite(error);
    }
  }

  /**
   * @param {File} file
   * @param {Point} [tapped] in it
   */
  async read(file, tapped) {
    this.#clear();
    const signal = AbortSignal.any([this.#signal, (this.#reading = new AbortController()).signal]);
    fill(this.#pane, waiting("Looking…"));
    try {
      checkSize(file, this.#app.limits.photo);
      const route = `${this.#route}${this.#route.includes("?") ? "&" : "?"}name=${encodeURIComponent(file.name)}`;
      const { photo, pieces, mirror, advice } = await call("POST", route, file, signal);
      const [image] = await Promise.all([loadImage(photo.url), this.#showPicture(mirror)]);
      signal.throwIfAborted();
      [this.#photo, this.#answers] = [{ ...photo, image }, pieces];
      fill(this.#pane, this.#onPhoto.element);
      this.#onPhoto.fit(whole(photo));
      this.#choose(this.#nearest(tapped ?? [photo.width / 2, photo.height / 2]));
      if (advice) fill(this.#card, note("warn", sentence(advice)));
    } catch (error) {
      if (!signal.aborted) this.#invite(error);
    }
  }

  /** @param {Point} at */
  #nearest(at) {
    const distances = this.#answers.map(({ x, y }) => distance([x, y], at));
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {number} index */
  #choose(index) {
    const count = this.#answers.length;
    if (!count) return;
    this.#chosen = (index + count) % count;
    const answer = this.#answers[this.#chosen];
    const step = (/** @type {number} */ by) => () => this.#choose(this.#chosen + by);
    fill(this.#card, this.#turned(answer),
      h("div", h(`span.chip.${answer.verdict === "sure" ? "good" : "warn"}`, verdicts[answer.verdict].word),
        count > 1 && h("span.muted.small", ` ${this.#chosen + 1} of ${count}`), h("p", sentence(this.#hint ? answer.hint : answer.text))),
      count > 1 && [button("Previous piece", step(-1), { id: "previous", icon: "back", key: "p", kind: "bare" }), button("Next piece", step(1), { id: "next", icon: "next", key: "n", kind: "bare" })]);
    this.#onPicture.fit();
    this.#onPhoto.redraw();
  }

  /**
   * @param {Answer} answer
   * @returns {Place[]} those that are shown
   */
  #placesOf({ verdict, places }) {
    if (this.#hint || verdict === "plain" || verdict === "not-found") return [];
    return verdict === "sure" ? places.slice(0, 1) : places;
  }

  /**
   * Returns the piece alone, turned as it will lie.
   * @param {Answer} answer
   */
  #turned(answer) {
    const side = 128; // px
    const canvas = h("canvas", { width: side, height: side, role: "img", "aria-label": "The piece, turned to fit" });
    const [ctx, photo] = [canvas.getContext("2d"), this.#photo];
    if (!ctx || !photo) return canvas;
    const scale = side / 2 / Math.max(...answer.outline.map((p) => distance(p, [answer.x, answer.y])));
    ctx.setTransform(new DOMMatrix().translate(side / 2, side / 2).rotate(this.#placesOf(answer)[0]?.angle ?? 0).scale(scale).translate(-answer.x, -answer.y));
    ctx.clip(pathOf(answer.outline));
    ctx.drawImage(photo.image, 0, 0, photo.width, photo.height);
    return canvas;
  }

  /** @param {CanvasRenderingContext2D} ctx */
  #drawPhoto(ctx) {
    if (!this.#photo) return;
    ctx.drawImage(this.#photo.image, 0, 0, this.#photo.width, this.#photo.height);
    this.#answers.forEach(({ outline, verdict }, i) => {
      if (i === this.#chosen) stroke(ctx, pathOf(outline), ink.white, 6);
      stroke(ctx, pathOf(outline), verdicts[verdict].colour, i === this.#chosen ? 3 : 1.5);
    });
  }

  /** @param {CanvasRenderingContext2D} ctx */
  #drawPicture(ctx) {
    const leastRing = 20; // CSS px in radius, which shows a small piece's place at a glance
    const [picture, answer] = [this.#picture, this.#answers[this.#chosen]];
    if (!picture) return;
    ctx.drawImage(picture.image, 0, 0, picture.width, picture.height);
    if (!answer?.region) return;
    const [places, { colour }] = [this.#placesOf(answer), verdicts[answer.verdict]];
    const rings = places.map(({ outline }) => {
      const { width, height } = boxOf(outline);
      const ring = new Path2D();
      ring.arc(...middle(outline), Math.max(0.75 * Math.max(width, height), leastRing * pixel(ctx)), 0, 2 * Math.PI);
      return ring;
    });
    const lit = places.length ? rings : [pathOf(answer.region)];
    spotlight(ctx, whole(picture), lit.slice(0, 1));
    for (const shape of lit) stroke(ctx, shape, places.length ? ink.white : colour, 2);
    for (const { outline, chance } of places) {
      stroke(ctx, pathOf(outline), colour, 2.5);
      const [x, y] = middle(outline);
      if (answer.verdict !== "sure") label(ctx, `${Math.min(Math.round(100 * chance), 99)}%`, [x, y - Math.max(boxOf(outline).height, 1.5 * leastRing * pixel(ctx))], colour);
    }
  }
}
