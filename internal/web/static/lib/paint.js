// Geometry and drawing on a canvas.

/** @import {Box, Point, Pose} from "../types.js" */

/** Colours that stay apart for colour-blind eyes, as in the commands' pictures. */
export const ink = { sure: "#2dd4a7", doubt: "#f5a623", wrong: "#f0593c", left: "#56b4e9", right: "#f7dc4a", plate: "#000000a6", white: "#f4f4f0" };

/**
 * @param {Pose} pose
 * @param {Point} point
 * @returns {Point}
 */
export function apply([a, b, c, d, e, f], [x, y]) {
  return [a * x + c * y + e, b * x + d * y + f];
}

/**
 * @param {Pose} first
 * @param {Pose} next
 * @returns {Pose}
 */
export function compose([a, b, c, d, e, f], next) {
  /** @type {Pose} */
  const unshifted = [next[0], next[1], next[2], next[3], 0, 0];
  return [...apply(unshifted, [a, b]), ...apply(unshifted, [c, d]), ...apply(next, [e, f])];
}

/**
 * @param {Point[]} points
 * @param {number} [margin]
 * @returns {Box}
 */
export function boxOf(points, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => points.map((p) => p[axis]));
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
export function middle(points) {
  return [points.reduce((sum, p) => sum + p[0], 0) / points.length, points.reduce((sum, p) => sum + p[1], 0) / points.length];
}

/**
 * @param {Point} p
 * @param {Point} q
 */
export function distance(p, q) {
  return Math.hypot(p[0] - q[0], p[1] - q[1]);
}

/**
 * @param {Point[]} polygon
 * @param {Point} point
 */
export function contains(polygon, [x, y]) {
  let inside = false;
  polygon.forEach(([x1, y1], i) => {
    const [x2, y2] = polygon[(i + 1) % polygon.length];
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) inside = !inside;
  });
  return inside;
}

/** @param {Point[]} points */
export function pathOf(points) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  path.closePath();
  return path;
}

/**
 * Returns the length of one CSS pixel in the context's present units.
 * @param {CanvasRenderingContext2D} ctx
 */
export function pixel(ctx) {
  const { a, b } = ctx.getTransform();
  return devicePixelRatio / Math.hypot(a, b);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width CSS pixels
 */
export function stroke(ctx, path, colour, width) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width * pixel(ctx);
  ctx.lineJoin = "round";
  ctx.stroke(path);
}

/**
 * Writes upright text on a plate, the same size at any zoom.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string | number} text
 * @param {Point} at
 * @param {string} [plate]
 * @param {number} [size] CSS pixels
 */
export function label(ctx, text, [x, y], plate = ink.plate, size = 13) {
  const at = ctx.getTransform().transformPoint({ x, y });
  const width = size * (0.62 * String(text).length + 0.8);
  ctx.save();
  ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, at.x, at.y);
  ctx.beginPath();
  ctx.roundRect(-width / 2, -0.72 * size, width, 1.44 * size, 0.4 * size);
  ctx.fillStyle = plate;
  ctx.fill();
  ctx.fillStyle = plate === ink.plate ? "#fff" : "#14161a";
  ctx.font = `600 ${size}px Inter, system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.fillText(String(text), 0, 0.36 * size);
  ctx.restore();
}

/**
 * Darkens everything outside some shapes.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Box} whole
 * @param {Path2D[]} shapes
 */
export function spotlight(ctx, whole, shapes) {
  const veil = new Path2D();
  veil.rect(whole.x, whole.y, whole.width, whole.height);
  for (const shape of shapes) veil.addPath(shape);
  ctx.fillStyle = "#14161a99";
  ctx.fill(veil, "evenodd");
}
