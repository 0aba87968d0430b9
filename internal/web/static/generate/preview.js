import { label, pixel, stroke } from "../lib/paint.js";
import { Viewer } from "../lib/viewer.js";

/** @import {Box, Point} from "../types.js" */
/** @import {Framing} from "./framing.js" */

/** @typedef {{width_mm: number, height_mm: number}} Size */
/** @typedef {{size: Size, pieces: number, thinnest_neck_mm: number, cut_length_mm: number}} Summary */
/** @typedef {{kind: string, size: Size, holds: string, edge: string, middle: Point, svg?: string}} CutFile */
/** @typedef {{summary: Summary, sheets: number, warnings: string[], svg: string, front?: string, figures: string, drawn: string, files: CutFile[]}} Reply */

const colours = { wood: "#e9cfa3", figure: "#b06c42", frame: "#cda06c", floor: "#7a5836", waste: "#8d7c62", scorch: "#301e10", glint: "#ffffffa0", changed: "#f0593c", sheet: "#0072b2", whole: "#f7dc4a" };

/** @param {string} svg a cut file, which has a group of paths for each layer */
function layersOf(svg) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const layer = (/** @type {string} */ id) => new Path2D([...root.querySelectorAll(`#${id} path`)].map((path) => path.getAttribute("d")).join(""));
  return { cut: layer("cut"), outline: layer("outline"), engrave: layer("engrave") };
}

/**
 * Sets the files to cut out in rows.
 * @param {Reply} reply
 */
function spread({ files, svg }) {
  const boards = files.filter(({ kind }) => kind !== "print");
  const [width, height] = [Math.max(...boards.map(({ size }) => size.width_mm)), Math.max(...boards.map(({ size }) => size.height_mm))];
  const [gap, columns] = [0.28 * Math.min(width, height), Math.min(Math.ceil(Math.sqrt((1.6 * boards.length * height) / width)), boards.length)];
  const placed = boards.map((file, i) => ({ ...file, ...layersOf(file.svg ?? svg), x: (i % columns) * (width + gap) + (width - file.size.width_mm) / 2, y: Math.floor(i / columns) * (height + gap) }));
  return { placed, box: { x: 0, y: 0, width: columns * (width + gap) - gap, height: Math.ceil(boards.length / columns) * (height + gap) } };
}

/** @param {Reply} reply */
function sceneOf(reply) {
  const { width_mm: width, height_mm: height } = reply.summary.size;
  const frame = reply.files.find(({ kind }) => kind === "frame");
  const rim = frame ? (frame.size.width_mm + frame.size.height_mm - width - height) / 4 : 0;
  return {
    ...layersOf(reply.front ?? reply.svg),
    figures: new Path2D(reply.figures),
    drawn: reply.drawn ? new Path2D(reply.drawn) : undefined,
    tray: frame && new Path2D(frame.edge),
    parts: reply.files.filter(({ kind, edge }) => kind === "sheet" && edge).map(({ edge, middle }) => ({ edge: new Path2D(edge), middle })),
    box: { x: -rim, y: -rim, width: width + 2 * rim, height: height + 2 * rim },
    sheets: spread(reply),
  };
}

/** @typedef {ReturnType<typeof sceneOf>} Scene */

/** The cut files' own lines: assembled over the picture, or sheet by sheet. */
export class Preview {
  /** @type {HTMLImageElement | undefined} */
  image;
  /** @type {Scene | undefined} */
  #scene;
  #sheets = false;
  #fitted = "";
  #framing;

  /**
   * @param {Framing} framing
   * @param {AbortSignal} signal
   */
  constructor(framing, signal) {
    this.#framing = framing;
    this.viewer = new Viewer({
      label: "The puzzle as it will be cut",
      signal,
      draw: (ctx) => this.#scene && (this.#sheets ? drawSheets(ctx, this.#scene) : this.#drawPuzzle(ctx, this.#scene)),
      grab: (at) => (this.#sheets ? undefined : framing.grab(at)),
      arrow: (dx, dy) => !this.#sheets && framing.nudge(dx, dy),
    });
  }

  /** @param {Reply} reply */
  show(reply) {
    this.#scene = sceneOf(reply);
    this.#framing.size = { width: reply.summary.size.width_mm, height: reply.summary.size.height_mm };
    this.showSheets(this.#sheets);
  }

  /** @param {boolean} on */
  showSheets(on) {
    this.#sheets = on;
    const box = on ? this.#scene?.sheets.box : this.#scene?.box;
    if (box && JSON.stringify(box) !== this.#fitted) this.viewer.fit(box);
    this.#fitted = JSON.stringify(box);
    this.viewer.redraw();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Scene} scene
   */
  #drawPuzzle(ctx, { cut, outline, engrave, figures, drawn, tray, parts }) {
    if (tray) {
      paint(ctx, tray, colours.floor);
      paint(ctx, tray, colours.frame, "evenodd");
    }
    paint(ctx, outline, colours.wood);
    paint(ctx, figures, colours.figure);
    const place = this.#framing.picture;
    if (this.image && place) {
      this.#drawPicture(ctx, this.image, place, outline);
      paint(ctx, figures, "#ffffff46");
      stroke(ctx, cut, colours.glint, 2.4);
      stroke(ctx, figures, "#fff", 4);
    }
    for (const lines of [cut, outline, engrave]) stroke(ctx, lines, colours.scorch, 1.1);
    if (drawn) {
      const difference = new Path2D(drawn);
      difference.addPath(outline);
      paint(ctx, difference, colours.changed, "evenodd");
    }
    for (const { edge } of parts) stroke(ctx, edge, "#fff", 5);
    for (const { edge } of parts) stroke(ctx, edge, colours.sheet, 3);
    parts.forEach(({ middle }, i) => label(ctx, i + 1, middle, "#fff", 22));
    for (const { centre, radius } of this.#framing.areas.filter((area) => area.radius > 0)) {
      const circle = new Path2D();
      circle.arc(...centre, radius, 0, 2 * Math.PI);
      ctx.setLineDash([6 * pixel(ctx), 5 * pixel(ctx)]);
      stroke(ctx, circle, colours.scorch, 3.5);
      stroke(ctx, circle, colours.whole, 2);
    }
  }

  /**
   * While the picture is moved, what will be cropped off shows faintly.
   * @param {CanvasRenderingContext2D} ctx
   * @param {HTMLImageElement} image
   * @param {Box} place
   * @param {Path2D} outline
   */
  #drawPicture(ctx, image, { x, y, width, height }, outline) {
    ctx.save();
    if (this.#framing.moving) {
      ctx.globalAlpha = 0.3;
      ctx.drawImage(image, x, y, width, height);
      ctx.globalAlpha = 1;
    }
    ctx.clip(outline);
    ctx.drawImage(image, x, y, width, height);
    ctx.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} path
 * @param {string} colour
 * @param {CanvasFillRule} [rule]
 */
function paint(ctx, path, colour, rule = "nonzero") {
  ctx.fillStyle = colour;
  ctx.fill(path, rule);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Scene} scene
 */
function drawSheets(ctx, { sheets }) {
  sheets.placed.forEach(({ x, y, size, kind, holds, cut, outline, engrave }, i) => {
    ctx.save();
    ctx.translate(x, y);
    ctx.fillStyle = colours.waste;
    ctx.fillRect(0, 0, size.width_mm, size.height_mm);
    paint(ctx, outline, kind === "sheet" ? colours.wood : colours.frame);
    // Separate pieces and a frame's opening are closed cuts. Shared lines lie within the outline, on the same wood.
    paint(ctx, cut, kind === "sheet" ? colours.wood : colours.waste);
    stroke(ctx, engrave, colours.floor, 0.8);
    for (const lines of [cut, outline]) stroke(ctx, lines, colours.scorch, 1.1);
    label(ctx, kind === "sheet" ? `${i + 1}: ${holds}` : holds, [size.width_mm / 2, size.height_mm + 11 * pixel(ctx)], undefined, 12);
    ctx.restore();
  });
}
