import { h } from "./dom.js";
import { distance, middle } from "./paint.js";
import { button } from "./ui.js";

/** @import {Box, Point} from "../types.js" */

/**
 * @typedef {object} ViewerOptions
 * @property {string} label says what is shown, for those who cannot see it
 * @property {(ctx: CanvasRenderingContext2D, visible: Box) => void} draw
 * @property {AbortSignal} signal
 * @property {(at: Point) => unknown} [tap]
 * @property {(at: Point) => Drag | undefined} [grab] takes over a drag that would pan
 * @property {(dx: number, dy: number) => boolean} [arrow] takes over an arrow key that would pan
 * @property {number} [zoom] at the start, where 1 fits
 * @property {boolean} [still] neither pans nor zooms
 */

/** @typedef {{move: (to: Point) => void, drop: () => unknown}} Drag */

const zoomStep = 1.3;
const [leastZoom, mostZoom] = [0.2, 200];
const settling = 150; // ms after the last pan or zoom
const tapSlop = 6; // CSS px that a finger may wander
/** @type {Record<string, Point>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A canvas that pans and zooms by mouse, touch and keyboard. Callbacks see only the coordinates of what is drawn. */
export class Viewer {
  /** @type {Box} */
  #box = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {Point} */
  #centre = [0, 0];
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Drag | undefined} */
  #drag;
  #travel = 0;
  #frame = 0;
  #settle = 0;
  #zoom;
  #options;

  /** @param {ViewerOptions} options */
  constructor(options) {
    this.#options = options;
    this.#zoom = options.zoom ?? 1;
    this.canvas = h("canvas", { role: "img", "aria-label": options.label, tabindex: options.still ? undefined : 0 });
    this.element = h("div.viewer", this.canvas);
    const resizing = new ResizeObserver(() => this.#paint());
    resizing.observe(this.canvas);
    options.signal.addEventListener("abort", () => resizing.disconnect());
    if (!options.still) this.#listen();
  }

  /**
   * Centres on a box. The zoom, which counts from fitting it, stays as the person left it.
   * @param {Box} box
   */
  show(box) {
    this.#box = box;
    this.#centre = [box.x + box.width / 2, box.y + box.height / 2];
    this.redraw();
  }

  /** @param {Box} [box] */
  fit(box = this.#box) {
    this.#zoom = 1;
    this.show(box);
  }

  /**
   * Brings a thing into view, large enough to see, and moves nothing if it is so already.
   * @param {Point} at
   * @param {number} size
   */
  reveal(at, size) {
    const leastSize = 56; // CSS px
    const { x, y, width, height } = this.#visible();
    const inView = Math.abs(at[0] - x - width / 2) < (width - size) / 2 && Math.abs(at[1] - y - height / 2) < (height - size) / 2;
    if (!inView || size * this.scale < leastSize) this.#centre = at;
    if (this.scale > 0) this.#zoom *= Math.max(1, leastSize / (size * this.scale));
    this.redraw();
  }

  /** CSS pixels to a unit of the drawing. */
  get scale() {
    const margin = this.#options.still ? 1 : 0.96;
    return margin * this.#zoom * Math.min(this.canvas.clientWidth / this.#box.width, this.canvas.clientHeight / this.#box.height);
  }

  /** Whether it is being panned or zoomed. A frame may then skip detail, since another follows once it rests. */
  get moving() {
    return this.#settle !== 0;
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#paint());
  }

  #moved() {
    clearTimeout(this.#settle);
    this.#settle = setTimeout(() => {
      this.#settle = 0;
      this.redraw();
    }, settling);
    this.redraw();
  }

  /** @returns {Box} */
  #visible() {
    const [width, height] = [this.canvas.clientWidth / this.scale, this.canvas.clientHeight / this.scale];
    return { x: this.#centre[0] - width / 2, y: this.#centre[1] - height / 2, width, height };
  }

  #paint() {
    const { canvas } = this;
    const ctx = canvas.getContext("2d");
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (!ctx || !width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [visible, scale] = [this.#visible(), this.scale * devicePixelRatio];
    ctx.clearRect(0, 0, width, height);
    ctx.save();
    ctx.imageSmoothingQuality = "medium";
    ctx.setTransform(scale, 0, 0, scale, -visible.x * scale, -visible.y * scale);
    this.#options.draw(ctx, visible);
    ctx.restore();
  }

  /**
   * @param {Point} client a position in the window
   * @returns {Point}
   */
  #inDrawing([x, y]) {
    const [frame, visible] = [this.canvas.getBoundingClientRect(), this.#visible()];
    return [visible.x + (x - frame.x) / this.scale, visible.y + (y - frame.y) / this.scale];
  }

  /**
   * @param {number} factor
   * @param {Point} [about]
   */
  #zoomBy(factor, about = this.#centre) {
    const zoom = Math.min(Math.max(this.#zoom * factor, Math.min(leastZoom, this.#zoom)), mostZoom);
    const kept = this.#zoom / zoom;
    this.#centre = [about[0] + (this.#centre[0] - about[0]) * kept, about[1] + (this.#centre[1] - about[1]) * kept];
    this.#zoom = zoom;
    this.#moved();
  }

  /**
   * @param {number} dx CSS px
   * @param {number} dy
   */
  #pan(dx, dy) {
    this.#centre = [this.#centre[0] + dx / this.scale, this.#centre[1] + dy / this.scale];
    this.#moved();
  }

  #listen() {
    const { canvas } = this;
    this.element.append(h("div.zoom",
      button("Zoom out", () => this.#zoomBy(1 / zoomStep), { key: "-", icon: "minus", kind: "bare" }),
      button("Zoom in", () => this.#zoomBy(zoomStep), { key: "+", icon: "plus", kind: "bare" }),
      button("Fit", () => this.fit(), { key: "f", icon: "fit", kind: "bare" }),
    ));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.#zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), this.#inDrawing([event.clientX, event.clientY]));
    }, { passive: false });
    canvas.onkeydown = (event) => {
      const way = arrows[event.key];
      if (!way || event.altKey) return;
      event.preventDefault();
      const step = event.shiftKey ? 8 : 1;
      if (!this.#options.arrow?.(way[0] * step, way[1] * step)) this.#pan(60 * way[0], 60 * way[1]);
    };
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
  }

  /** @param {PointerEvent} event */
  #press({ pointerId, clientX, clientY, button: which }) {
    if (which !== 0) return;
    this.canvas.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, [clientX, clientY]);
    const first = this.#pointers.size === 1;
    if (first) this.#drag = this.#options.grab?.(this.#inDrawing([clientX, clientY]));
    else if (this.#travel < tapSlop) this.#drag = undefined; // It is a pinch that began on something.
    this.#travel = first ? 0 : Infinity;
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, pointerType, clientX, clientY }) {
    if (!this.#pointers.has(pointerId)) return;
    const before = [...this.#pointers.values()];
    const after = [...this.#pointers.set(pointerId, [clientX, clientY]).values()];
    const [from, to] = [middle(before), middle(after)];
    this.#travel += distance(from, to);
    if (this.#drag) {
      if (pointerType === "touch" && this.#travel < tapSlop) return;
      this.#drag.move(this.#inDrawing(after[0]));
      this.redraw();
      return;
    }
    this.#pan(from[0] - to[0], from[1] - to[1]);
    if (after.length === 2) this.#zoomBy(distance(after[0], after[1]) / Math.max(distance(before[0], before[1]), 1), this.#inDrawing(to));
  }

  /** @param {PointerEvent} event */
  #release({ pointerId, clientX, clientY, type }) {
    if (!this.#pointers.delete(pointerId) || this.#pointers.size) return;
    if (this.#drag) this.#drag.drop();
    else if (type === "pointerup" && this.#travel < tapSlop) this.#options.tap?.(this.#inDrawing([clientX, clientY]));
    this.#drag = undefined;
  }
}
