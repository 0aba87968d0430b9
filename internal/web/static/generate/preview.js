import { pixel, stroke } from "../lib/paint.js";
import { Viewer } from "../lib/viewer.js";

/** The cut file's own lines, drawn over the picture. */
export class Preview {
  /** @type {HTMLImageElement | undefined} */
  #picture;
  #mirror = false;
  #size = { width: 0, height: 0 };
  #layers = { cut: new Path2D(), outline: new Path2D(), engrave: new Path2D() };

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.viewer = new Viewer({ label: "The puzzle as it will be cut", signal, draw: (ctx) => this.#draw(ctx) });
  }

  /**
   * @param {string} svg a cut file, which has a group of paths for each layer
   * @param {HTMLImageElement | undefined} picture
   * @param {boolean} mirror
   */
  show(svg, picture, mirror) {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const layer = (/** @type {string} */ id) => new Path2D([...root.querySelectorAll(`#${id} path`)].map((path) => path.getAttribute("d")).join(""));
    const [, , width, height] = (root.getAttribute("viewBox") ?? "").split(" ").map(Number);
    this.#layers = { cut: layer("cut"), outline: layer("outline"), engrave: layer("engrave") };
    this.#picture = picture;
    this.#mirror = mirror;
    if (width !== this.#size.width || height !== this.#size.height) this.viewer.fit({ x: 0, y: 0, width, height });
    this.#size = { width, height };
    this.viewer.redraw();
  }

  /** @param {CanvasRenderingContext2D} ctx */
  #draw(ctx) {
    const { cut, outline, engrave } = this.#layers;
    const { width, height } = this.#size;
    const picture = this.#picture;
    ctx.fillStyle = "#e3c79b";
    ctx.fill(outline);
    if (picture) {
      const cover = Math.max(width / picture.width, height / picture.height);
      ctx.save();
      ctx.clip(outline);
      ctx.transform(this.#mirror ? -cover : cover, 0, 0, cover, width / 2, height / 2);
      ctx.drawImage(picture, -picture.width / 2, -picture.height / 2);
      ctx.restore();
      // A pale edge below each cut keeps it visible on dark print.
      ctx.save();
      ctx.translate(pixel(ctx), pixel(ctx));
      stroke(ctx, cut, "#ffffff70", 1);
      ctx.restore();
    }
    for (const lines of [cut, outline, engrave]) stroke(ctx, lines, picture ? "#14161a" : "#4a3115", 1.2);
  }
}
