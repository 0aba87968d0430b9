// A board drawn on its photo.

import { contains, ink, middle, pathOf, stroke } from "../lib/paint.js";
import { cellsOf, wrongCells } from "./sheet.js";

/** @import {Point} from "../types.js" */
/** @import {Board} from "./types.js" */

/**
 * @param {Board} board
 * @param {number[][]} crossings rows and columns
 * @returns {Point[]}
 */
function pointsAt(board, crossings) {
  return crossings.map(([row, col]) => [board.crossings[row][col].x, board.crossings[row][col].y]);
}

/** @param {Board} board */
export function borderOf(board) {
  const { size } = board;
  return pointsAt(board, [[0, 0], [0, size], [size, size], [size, 0]]);
}

/**
 * @param {Board} board
 * @param {number} cell
 */
function cornersOf(board, cell) {
  const [row, col] = [Math.floor(cell / board.size), cell % board.size];
  return pointsAt(board, [[row, col], [row, col + 1], [row + 1, col + 1], [row + 1, col]]);
}

/**
 * @param {Board} board
 * @param {Point} at
 * @returns {number} the cell, or -1
 */
export function cellAt(board, at) {
  return cellsOf(board).findIndex((cell) => contains(cornersOf(board, cell), at));
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Board} board
 * @param {(cell: number) => string} revealed the digit to write in a cell, if any
 * @param {number} chosen a cell, or -1
 */
export function drawBoard(ctx, board, revealed, chosen) {
  for (const cell of cellsOf(board)) {
    const corners = cornersOf(board, cell);
    const path = pathOf(corners);
    if (wrongCells(board).includes(cell)) {
      ctx.fillStyle = `${ink.wrong}59`;
      ctx.fill(path);
    }
    const doubtful = board.doubtful.includes(cell);
    if (doubtful) stroke(ctx, path, ink.doubt, 3);
    if (revealed(cell)) writeDigit(ctx, corners, revealed(cell), doubtful || wrongCells(board).includes(cell));
  }
  if (chosen >= 0) stroke(ctx, pathOf(cornersOf(board, chosen)), "#2f80ed", 3);
}

/**
 * Writes in the plane of a cell: in its middle, or small in a corner beside what a person must check.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Point[]} corners
 * @param {string} digit
 * @param {boolean} beside
 */
function writeDigit(ctx, corners, digit, beside) {
  const [a, b, c, d] = corners;
  const side = 100; // of the cell, in the units of the font
  const along = (/** @type {Point[]} */ from, /** @type {Point[]} */ to, /** @type {number} */ axis) => (middle(to)[axis] - middle(from)[axis]) / side;
  ctx.save();
  ctx.transform(along([a, d], [b, c], 0), along([a, d], [b, c], 1), along([a, b], [c, d], 0), along([a, b], [c, d], 1), ...middle(corners));
  Object.assign(ctx, { font: `700 ${beside ? 42 : 66}px Inter, system-ui, sans-serif`, textAlign: "center", lineJoin: "round" });
  Object.assign(ctx, { fillStyle: "#00703c", strokeStyle: "#ffffffcc", lineWidth: 7 });
  const [x, y] = beside ? [30, -10] : [0, 24];
  ctx.strokeText(digit, x, y);
  ctx.fillText(digit, x, y);
  ctx.restore();
}
