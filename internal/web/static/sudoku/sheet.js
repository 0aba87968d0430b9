// What a player does to a board. Each function returns a new sheet.

import { call } from "../lib/api.js";

/** @import {Board, Sheet, Step} from "./types.js" */

/** Boards come without the one-cell hint, which takes time on a hard puzzle. */
export const unhinted = "hint=no";

/** How much of a step is shown. */
export const degree = { technique: 1, place: 2, all: 3 };

/** @param {Board} board */
export const cellsOf = (board) => Array.from({ length: board.size ** 2 }, (_, cell) => cell);

/** @param {Board} board */
export const hasSolution = (board) => board.status === "solved" || board.solution !== board.grid;

/** @param {Board} board */
export const wrongCells = (board) => board.mistakes ?? board.conflicts ?? [];

/**
 * @param {Board} board
 * @returns {Sheet}
 */
export const sheetOf = (board) => ({ board, read: board.grid, hinted: [], removed: [], steps: [], shown: 0 });

/**
 * Returns each cell's candidates, less those that hints have removed.
 * @param {Sheet} sheet
 * @param {number[]} [from]
 */
export function candidatesOf({ board, removed }, from = board.remaining) {
  const candidates = [...from];
  for (const { cell, digit } of removed) candidates[cell] &= ~(1 << digit);
  return candidates;
}

/**
 * Sets a cell. What hints have shown still holds, unless the puzzle itself has changed.
 * @param {Sheet} sheet
 * @param {number} cell
 * @param {number} digit
 * @param {AbortSignal} signal
 * @param {boolean} [given] whether the digit is part of the puzzle
 * @returns {Promise<Sheet>}
 */
export async function enter(sheet, cell, digit, signal, given = false) {
  /** @type {Board} */
  const board = await call("POST", `sudoku/correct?${unhinted}`, { board: sheet.board, cell, digit, given }, signal);
  const hinted = sheet.hinted.filter((other) => other !== cell);
  if (!hasSolution(board) || board.solution !== sheet.board.solution) return { ...sheetOf(board), read: sheet.read, hinted };
  const wasRight = sheet.board.grid[cell] === board.solution[cell];
  const next = { ...sheet, board, hinted };
  const candidates = candidatesOf(next);
  const isDue = (/** @type {Step} */ step) =>
    step.place.some((mark) => board.grid[mark.cell] !== String(mark.digit)) || step.remove.some((mark) => candidates[mark.cell] >> mark.digit & 1);
  // A step may rest on the digit that was taken out.
  const steps = wasRight ? [] : sheet.steps.filter(isDue);
  return { ...next, steps, shown: steps[0] === sheet.steps[0] ? sheet.shown : degree.technique };
}

/**
 * Shows more of the open hint, or carries out a step that is fully shown, or starts a hint.
 * @param {Sheet} sheet
 * @param {AbortSignal} signal
 * @returns {Promise<Sheet>}
 */
export async function advanceHint(sheet, signal) {
  const [step, ...rest] = sheet.steps;
  if (!step) {
    const everyDigit = 0b1111111110;
    const given = cellsOf(sheet.board).map((cell) => sheet.board.candidates?.[cell] || everyDigit);
    const { steps } = await call("POST", "sudoku/hint", { ...sheet.board, candidates: candidatesOf(sheet, given) }, signal);
    return { ...sheet, steps, shown: degree.technique };
  }
  if (sheet.shown < degree.all) return { ...sheet, shown: sheet.shown + 1 };
  let next = { ...sheet, removed: [...sheet.removed, ...step.remove], steps: rest, shown: degree.technique };
  if (step.technique === "lost-candidate") {
    const [cell] = step.cells;
    const board = { ...next.board, candidates: next.board.candidates?.map((digits, other) => (other === cell ? 0 : digits)) };
    next = await enter({ ...next, board }, cell, 0, signal);
  }
  for (const { cell, digit } of step.place) {
    next = await enter(next, cell, digit, signal);
    next = { ...next, hinted: [...next.hinted, cell] };
  }
  return next;
}

/**
 * @param {Sheet} sheet
 * @param {boolean} diagonals
 * @param {AbortSignal} signal
 */
export async function setDiagonals(sheet, diagonals, signal) {
  const board = await call("POST", `sudoku/rules?${unhinted}`, { board: sheet.board, diagonals }, signal);
  return { ...sheetOf(board), read: sheet.read };
}
