// The grid as buttons, with candidates and a hint's pattern drawn on it.

import { h, svg } from "../lib/dom.js";
import { candidatesOf, cellsOf, degree, wrongCells } from "./sheet.js";

/** @import {Board, Mark, Sheet} from "./types.js" */

/**
 * @param {Board} board
 * @param {number} cell
 */
export const nameOf = ({ size }, cell) => `row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;

/**
 * Returns the cells that a step's `look` names, as in "at the places for 4 in rows 1 and 5".
 * @param {Board} board
 * @param {string} look
 */
function cellsNamed(board, look) {
  const { size, regions } = board;
  const numbers = (/** @type {string} */ noun) =>
    [...look.matchAll(new RegExp(`${noun}s? (\\d(?:(?:, | and )\\d)*)`, "g"))].flatMap(([, list]) => list.match(/\d/g) ?? []).map(Number);
  const cells = (/** @type {RegExp} */ pattern) => [...look.matchAll(pattern)].map(([, row, column]) => (Number(row) - 1) * size + Number(column) - 1);
  const [rows, columns, singly] = [numbers("row"), numbers("column"), cells(/r(\d)c(\d)/g)];
  const areas = [...numbers("box").map(String), ...cells(/region of r(\d)c(\d)/g).map((cell) => regions[cell])];
  return cellsOf(board).filter((cell) => {
    const [row, column] = [Math.floor(cell / size), cell % size];
    return rows.includes(row + 1) || columns.includes(column + 1) || areas.includes(regions[cell]) || singly.includes(cell) ||
      (look.includes("falling") && row === column) || (look.includes("rising") && row + column === size - 1);
  });
}

/**
 * Draws the walls of the regions, any diagonals, and the links of a chain. A unit is a cell.
 * @param {Board} board
 * @param {{from: Mark, to: Mark, strong: boolean}[]} links
 */
function lines(board, links) {
  const { size, regions } = board;
  const walls = cellsOf(board).map((cell) => {
    const corner = `M${cell % size} ${Math.floor(cell / size)}`;
    return (cell % size > 0 && regions[cell] !== regions[cell - 1] ? `${corner}v1` : "") + (cell >= size && regions[cell] !== regions[cell - size] ? `${corner}h1` : "");
  });
  const place = (/** @type {Mark} */ { cell, digit }) =>
    [(cell % size) + (((digit - 1) % 3) + 0.5) / 3, Math.floor(cell / size) + (Math.floor((digit - 1) / 3) + 0.5) / 3];
  const clear = 0.15; // of the candidates at a link's ends
  return svg("svg", { viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
    board.kind === "diagonal" && svg("path", { class: "diagonal", d: `M0 0L${size} ${size}M0 ${size}L${size} 0` }),
    svg("path", { class: "wall", d: walls.join("") }),
    links.map(({ from, to, strong }) => {
      const [[x0, y0], [x1, y1]] = [place(from), place(to)];
      const length = Math.hypot(x1 - x0, y1 - y0);
      const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
      // A link bows, so as not to strike through the candidates along its row.
      const bow = Math.min(0.3, length / 8);
      return svg("path", {
        class: strong ? "link" : "link weak",
        d: `M${x0 + clear * dx} ${y0 + clear * dy}Q${(x0 + x1) / 2 - bow * dy} ${(y0 + y1) / 2 + bow * dx} ${x1 - clear * dx} ${y1 - clear * dy}`,
      });
    }));
}

/**
 * @param {Sheet} sheet
 * @param {object} view
 * @param {number} view.chosen
 * @param {boolean} view.candidates
 * @param {(cell: number) => string} view.revealed
 * @param {(cell: number) => void} view.choose
 */
export function gridView(sheet, { chosen, candidates, revealed, choose }) {
  const { board, hinted, steps: [step], shown } = sheet;
  const drawn = shown === degree.all ? step : undefined;
  const left = candidatesOf(sheet);
  const marked = {
    doubtful: board.doubtful, wrong: wrongCells(board), suspect: board.suspects ?? [], hint: hinted,
    look: step && shown >= degree.place ? cellsNamed(board, step.look) : [], pattern: drawn?.cells ?? [],
  };
  const roles = { placed: drawn?.place, removed: drawn?.remove, contrast: drawn?.contrast, pattern: drawn?.pattern };

  /** @param {number} cell */
  function cellButton(cell) {
    const [read, answer] = [board.grid[cell].replace(".", ""), revealed(cell)];
    const digits = candidates && !read && !answer ? [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((digit) => left[cell] >> digit & 1) : [];
    const own = Object.entries(marked).flatMap(([mark, cells]) => (cells.includes(cell) ? mark : []));
    const spoken = [nameOf(board, cell), read || "empty", answer && `solution ${answer}`, digits.length && `candidates ${digits.join(" ")}`, ...own];
    const roleOf = (/** @type {number} */ digit) => Object.entries(roles).find(([, marks]) => marks?.some((m) => m.cell === cell && m.digit === digit))?.[0] ?? "";
    return h("button", {
      type: "button", id: `cell-${cell}`, class: [...own, board.entered[cell] > 0.5 ? "entry" : ""].join(" "), "aria-label": spoken.filter(Boolean).join(", "),
      "aria-current": String(cell === chosen), tabindex: cell === chosen ? 0 : -1, onclick: () => choose(cell),
    }, read, answer && h(read ? "small" : "em", answer), digits.map((digit) => h("i", { class: `candidate-${digit} ${roleOf(digit)}` }, digit)));
  }

  const element = h("div.grid", { role: "group", "aria-label": "The grid. Arrow keys move, and digits fill a cell." },
    cellsOf(board).map(cellButton), lines(board, drawn?.links ?? []));
  element.style.setProperty("--size", String(board.size));
  return element;
}
