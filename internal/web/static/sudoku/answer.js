// The board: the photo with the solution on it, and a grid to play in and to correct.

import { loadImage } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { boxOf, distance } from "../lib/paint.js";
import { button, report } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";
import { gridView, nameOf } from "./grid.js";
import { boards } from "./history.js";
import { borderOf, cellAt, drawBoard } from "./overlay.js";
import { advanceHint, cellsOf, degree, enter, hasSolution, setDiagonals } from "./sheet.js";
import { hintAction, hintNote, verdict } from "./words.js";

/** @import {Sheet, State} from "./types.js" */

const hidePreference = "sudoku-hide-solution";
const candidatesPreference = "sudoku-show-candidates";

/** @param {string} preference */
const prefers = (preference) => localStorage.getItem(preference) === "true";

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
function checkbox(id, label, checked, change) {
  /** @type {HTMLInputElement} */
  const input = h("input", { id, type: "checkbox", checked, onchange: () => change(input.checked) });
  return h("label.check.muted", input, label);
}

/** Lets a person who wants only a hint say so before the solution is shown. */
export function spoilerSwitch() {
  return checkbox("unspoiled", "Hide the solution until I ask", prefers(hidePreference), (on) => localStorage.setItem(hidePreference, String(on)));
}

/**
 * Shows the present state of `boards`.
 * @param {AbortSignal} signal
 * @param {boolean | undefined} hintOnly overrides what the person last chose
 * @param {() => unknown} reopen builds the view again, for when undo goes back to another photo
 */
export async function answerView(signal, hintOnly, reopen) {
  const { photo } = boards.now;
  const image = photo && (await loadImage(photo.url));
  const panel = h("section.panel.stack.sudoku-panel");
  const sheetNow = () => boards.now.sheets[boards.now.current];
  let hidden = hintOnly || prefers(hidePreference) || sheetNow().steps.length > 0;
  let queue = Promise.resolve();

  const revealedIn = (/** @type {Sheet} */ { board }) => (/** @type {number} */ cell) =>
    !hidden && board.solution[cell] !== board.grid[cell] ? board.solution[cell] : "";

  const viewer = photo && image && new Viewer({
    label: "The photo, with the solution written in",
    signal,
    draw(ctx) {
      const { sheets, current, chosen } = boards.now;
      ctx.drawImage(image, 0, 0, photo.width, photo.height);
      sheets.forEach((sheet, n) => {
        const written = (/** @type {number} */ cell) => revealedIn(sheet)(cell) || (sheet.read[cell] === "." ? sheet.board.grid[cell].replace(".", "") : "");
        if (sheet.board.status !== "unsupported") drawBoard(ctx, sheet.board, written, n === current ? chosen : -1);
      });
    },
    tap(at) {
      const current = boards.now.sheets.findIndex(({ board }) => cellAt(board, at) >= 0);
      if (current >= 0) act(() => boards.amend({ current, chosen: cellAt(boards.now.sheets[current].board, at) }));
    },
  });

  /** Actions queue up, since each builds on the last. @param {() => unknown} action */
  function act(action) {
    queue = queue.then(action).then(() => {
      if (!signal.aborted) render();
    }).catch(report);
  }

  /**
   * @param {Sheet} sheet
   * @returns {State}
   */
  const withSheet = (sheet) => ({ ...boards.now, sheets: boards.now.sheets.map((old, n) => (n === boards.now.current ? sheet : old)) });

  function frame() {
    const border = borderOf(sheetNow().board);
    viewer?.fit(boxOf(border, distance(border[0], border[1]) / 10));
  }

  /** @param {number} by */
  const turn = (by) => act(() => {
    boards.amend({ current: Math.max(0, Math.min(boards.now.current + by, boards.now.sheets.length - 1)), chosen: 0 });
    frame();
  });

  /** @param {number} by cells */
  function move(by) {
    const cells = sheetNow().board.size ** 2;
    boards.amend({ chosen: (boards.now.chosen + by + cells) % cells });
  }

  /** While a puzzle is being copied in, each digit moves on to the next cell. */
  const copying = () => boards.now.typed || (!photo && sheetNow().board.status === "ambiguous");

  /** A puzzle may have one solution before its last givens are typed, and they must not be blamed for an earlier slip. */
  function typingGivens() {
    const { grid, entered } = sheetNow().board;
    return boards.now.typed && !/\d/.test(grid.slice(boards.now.chosen)) && !entered.some(Boolean);
  }

  /**
   * @param {number} digit
   * @param {boolean} [advance]
   */
  async function write(digit, advance = copying()) {
    const [sheet, { chosen }] = [sheetNow(), boards.now];
    if (digit > sheet.board.size) return;
    if (sheet.board.grid[chosen] !== ".123456789"[digit] || sheet.board.doubtful.includes(chosen)) boards.push(withSheet(await enter(sheet, chosen, digit, signal, typingGivens())));
    if (advance) move(1);
  }

  function erase() {
    if (copying() && boards.now.chosen > 0 && sheetNow().board.grid[boards.now.chosen] === ".") move(-1);
    return write(0, false);
  }

  async function hint() {
    const before = sheetNow();
    hidden = true; // A hint is of no use beside the answers. What the person chose stays stored.
    const state = withSheet(await advanceHint(before, signal));
    if (before.steps.length && before.shown === degree.all) boards.push(state);
    else boards.amend(state);
  }

  function undo() {
    boards.undo();
    if (boards.now.photo !== photo) reopen();
  }

  function toggleSolution() {
    hidden = !hidden;
    if (!hidden) boards.amend(withSheet({ ...sheetNow(), steps: [] }));
    localStorage.setItem(hidePreference, String(hidden));
  }

  /** The chosen cell takes keys wherever the focus is. @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { key, target } = event;
    const { size, status } = sheetNow().board;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[key];
    const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
    if (event.altKey || event.defaultPrevented || within("textarea, dialog")) return;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z") return;
      act(undo);
    } else if (status === "unsupported") return;
    else if (step) act(() => move(step));
    else if (/^[\d.]$/.test(key)) act(() => write(Number(key) || 0));
    else if (key === " " && copying() && !within(".button, input, a")) act(() => write(0));
    else if (key === "Backspace" || key === "Delete") act(erase);
    else return;
    event.preventDefault();
  }

  /** @param {Sheet} sheet */
  function controls(sheet) {
    const { board, steps } = sheet;
    const { chosen } = boards.now;
    const unfinished = hasSolution(board) && cellsOf(board).some((cell) => board.solution[cell] !== board.grid[cell]);
    const choose = (/** @type {number} */ cell) => act(() => boards.amend({ chosen: cell }));
    const needed = steps.length > 0 && (!/^(hidden-single|full-house|wrong-entry)$/.test(steps[0].technique) || sheet.removed.length > 0);
    return [
      gridView(sheet, { chosen, candidates: needed || prefers(candidatesPreference) || Boolean(board.candidates), revealed: revealedIn(sheet), choose }),
      h("div.actions",
        button(hintAction(sheet), () => act(hint), { id: "hint", key: "h", icon: "bulb", disabled: !unfinished }),
        button(hidden ? "Show solution" : "Hide solution", () => act(toggleSolution), { id: "solution", key: "s", disabled: !unfinished }),
        undoButton()),
      h("div", { id: "hint-text", role: "status", hidden: !steps.length }, hintNote(sheet)),
      h("div.keypad", { role: "group", "aria-label": `Fill ${nameOf(board, chosen)}` },
        cellsOf(board).slice(1, board.size + 1).map((digit) => button(String(digit), () => act(() => write(digit)), { id: `digit-${digit}` })),
        button("Empty the cell", () => act(() => write(0)), { id: "digit-0", icon: "close", kind: "bare" })),
      h("div.row.spread",
        checkbox("candidates", "Show candidates", prefers(candidatesPreference), (on) => act(() => localStorage.setItem(candidatesPreference, String(on)))),
        checkbox("diagonals", "Diagonal rule", board.kind === "diagonal", (on) => act(async () => boards.push(withSheet(await setDiagonals(sheetNow(), on, signal)))))),
    ];
  }

  const undoButton = () => button("Undo", () => act(undo), { id: "undo", key: "u", icon: "undo", kind: "bare", disabled: boards.length < 2 });

  function render() {
    const { sheets, current, chosen } = boards.now;
    const sheet = sheets[current];
    const inGrid = document.activeElement?.closest(".grid");
    fill(panel,
      sheets.length > 1 && h("div.row.spread",
        button("Previous puzzle", () => turn(-1), { id: "previous", icon: "back", kind: "bare", disabled: current === 0 }),
        h("strong", `Puzzle ${current + 1} of ${sheets.length}`),
        button("Next puzzle", () => turn(1), { id: "next", icon: "next", kind: "bare", disabled: current === sheets.length - 1 })),
      h("div", { id: "verdict", role: "status" }, verdict(sheet.board, hidden)),
      sheet.board.status === "unsupported" ? boards.length > 1 && undoButton() : controls(sheet));
    if (inGrid) document.getElementById(`cell-${chosen}`)?.focus({ preventScroll: true });
    viewer?.redraw();
  }

  addEventListener("keydown", onkeydown, { signal, capture: true });
  frame();
  render();
  return h(viewer ? "div.split" : "div.alone", viewer?.element, panel);
}
