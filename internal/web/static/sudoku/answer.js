// What was read: the photo with the solution on it, and a grid in which any cell can be corrected.

import { call } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { boxOf, distance } from "../lib/paint.js";
import { button, note, report } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";
import { borderOf, cellAt, cells, drawBoard, wrongCells } from "./overlay.js";

/** @import {Board} from "../types.js" */

const preference = "sudoku-hide-solution";
/** @type {Record<string, number>} */
const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };

/** @param {number} cell */
const nameOf = (cell) => `row ${Math.floor(cell / 9) + 1}, column ${(cell % 9) + 1}`;

/** @param {Board} board */
const hasSolution = (board) => board.status === "solved" || board.solution !== board.grid;

const prefersHidden = () => localStorage.getItem(preference) === "true";

/** Lets a person who wants only a hint say so before the solution is shown. */
export function spoilerSwitch() {
  /** @type {HTMLInputElement} */
  const input = h("input", { id: "unspoiled", type: "checkbox", checked: prefersHidden(), onchange: () => localStorage.setItem(preference, String(input.checked)) });
  return h("label.check.muted", input, "Hide the solution until I ask");
}

/** @param {Board} board */
function verdict(board) {
  const say = (/** @type {"good" | "warn" | "bad" | "plain"} */ tone, /** @type {string} */ title, text = "") => note(tone, h("strong", title), " ", text);
  const doubts = board.doubtful.length ? `Check the ${count(board.doubtful.length, "orange cell")} against the photo.` : "";
  if (!/\d/.test(board.grid)) return say("plain", "Type the puzzle in.", "Choose a cell, then a digit.");
  if (board.status === "ambiguous") return say("warn", "More than one solution.", `A digit may be missing. ${doubts}`);
  if (board.mistakes) {
    const others = board.suspects ? "The fault may also lie with a dotted cell." : "";
    return say("bad", `${count(board.mistakes.length, "wrong digit")}, marked red.`, `Correct any that was misread. ${others} ${doubts}`);
  }
  if (board.status === "unsolvable") return say("bad", "No solution.", `${board.conflicts ? "The red digits are repeated." : "A digit may be misread."} ${doubts}`);
  if (doubts) return say("warn", "Solved, if it was read right.", doubts);
  return board.grid.includes(".") ? say("good", "Solved.", "It has exactly one solution.") : say("good", "Complete and correct.");
}

/**
 * @param {Board[]} boards
 * @param {{image: CanvasImageSource, width: number, height: number} | undefined} photo
 * @param {AbortSignal} signal
 * @param {boolean} [hintOnly] overrides what the person last chose
 */
export function answerView(boards, photo, signal, hintOnly) {
  let current = 0;
  let chosen = boards[0].doubtful[0] ?? wrongCells(boards[0])[0] ?? 0;
  let hidden = hintOnly || prefersHidden();
  let hintText = "";
  let corrections = Promise.resolve();
  const hinted = boards.map(() => new Set());
  const panel = h("section.panel.stack.sudoku-panel");

  const revealedIn = (/** @type {number} */ n) => (/** @type {number} */ cell) =>
    (!hidden || hinted[n].has(cell)) && boards[n].solution[cell] !== boards[n].grid[cell] ? boards[n].solution[cell] : "";

  const viewer = photo && new Viewer({
    label: "The photo, with the solution written in",
    signal,
    draw(ctx) {
      ctx.drawImage(photo.image, 0, 0, photo.width, photo.height);
      boards.forEach((board, n) => drawBoard(ctx, board, revealedIn(n), n === current ? chosen : -1));
    },
    tap(at) {
      const n = boards.findIndex((board) => cellAt(board, at) >= 0);
      if (n < 0) return;
      current = n;
      choose(cellAt(boards[n], at));
    },
  });

  /** @param {number} n */
  function turnTo(n) {
    [current, hintText] = [n, ""];
    const border = borderOf(boards[n]);
    viewer?.fit(boxOf(border, distance(border[0], border[1]) / 10));
    render();
  }

  /** @param {number} cell */
  function choose(cell) {
    chosen = cell;
    render();
    document.getElementById(`cell-${cell}`)?.focus({ preventScroll: true });
  }

  /** Corrections queue up, since each builds on the last. @param {number} digit */
  function correct(digit) {
    const [n, cell] = [current, chosen];
    corrections = corrections.then(async () => {
      boards[n] = await call("POST", "sudoku/correct", { board: boards[n], cell, digit }, signal);
      hinted[n].clear();
      hintText = "";
      render();
    }).catch(report);
  }

  /** Each hint is the easiest cell once the earlier ones are filled in. */
  async function giveHint() {
    const n = current;
    let board = boards[n];
    if (hinted[n].size) {
      const grid = cells.map((cell) => (hinted[n].has(cell) ? board.solution : board.grid)[cell]).join("");
      const mended = board.mistakes?.filter((cell) => !hinted[n].has(cell)) ?? [];
      board = mended.length ? { ...board, hint: { cell: mended[0], digit: Number(board.solution[mended[0]]) } } : (await call("POST", "sudoku", new Blob([grid]), signal)).boards[0];
    }
    if (!board.hint) return;
    const { cell, digit, reason } = board.hint;
    hinted[n].add(cell);
    [hidden, chosen, hintText] = [true, cell, `${nameOf(cell)} is ${digit}${reason ? `: ${reason}` : ""}.`];
    render();
  }

  function toggleSolution() {
    hidden = !hidden;
    localStorage.setItem(preference, String(hidden));
    render();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in moves) choose((chosen + moves[event.key] + 81) % 81);
    else if (/^(\d|\.|Backspace|Delete)$/.test(event.key)) correct(Number(event.key) || 0);
    else return;
    event.preventDefault();
  }

  /** @param {number} cell */
  function cellButton(cell) {
    const board = boards[current];
    const [read, answer] = [board.grid[cell].replace(".", ""), revealedIn(current)(cell)];
    const marks = { doubtful: board.doubtful, wrong: wrongCells(board), suspect: board.suspects ?? [], hint: [...hinted[current]] };
    const own = Object.entries(marks).flatMap(([mark, marked]) => (marked.includes(cell) ? mark : []));
    const spoken = [nameOf(cell), read || "empty", answer && `solution ${answer}`, ...own].filter(Boolean).join(", ");
    return h("button",
      { type: "button", id: `cell-${cell}`, class: own.join(" "), "aria-label": spoken, "aria-current": String(cell === chosen), tabindex: cell === chosen ? 0 : -1, onclick: () => choose(cell) },
      read, answer && h(read ? "small" : "em", answer));
  }

  function render() {
    const board = boards[current];
    const solvable = hasSolution(board) && board.solution !== board.grid;
    fill(panel,
      boards.length > 1 && h("div.row.spread",
        button("Previous puzzle", () => turnTo(current - 1), { id: "previous", icon: "back", kind: "bare", disabled: current === 0 }),
        h("strong", `Puzzle ${current + 1} of ${boards.length}`),
        button("Next puzzle", () => turnTo(current + 1), { id: "next", icon: "next", kind: "bare", disabled: current === boards.length - 1 })),
      h("div", { id: "verdict", role: "status" }, hintText && hidden ? note("plain", h("strong", "Hint: "), hintText) : verdict(board)),
      h("div.grid", { role: "group", "aria-label": "The grid. Arrow keys move, and digits correct a cell.", onkeydown }, cells.map(cellButton)),
      h("div.keypad", { role: "group", "aria-label": `Correct ${nameOf(chosen)}` },
        [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => button(String(digit), () => correct(digit), { id: `digit-${digit}` })),
        button("Empty the cell", () => correct(0), { id: "digit-0", icon: "close", kind: "bare" })),
      h("div.row.even",
        button("Hint", giveHint, { id: "hint", key: "h", icon: "bulb", disabled: !solvable }),
        button(hidden ? "Show solution" : "Hide solution", toggleSolution, { id: "solution", key: "s", disabled: !solvable })),
    );
    viewer?.redraw();
  }

  turnTo(0);
  return h(viewer ? "div.split" : "div.alone", viewer?.element, panel);
}
