// What the page says about a board and a hint.

import { count, h } from "../lib/dom.js";
import { note, sentence } from "../lib/ui.js";
import { cellsOf } from "./sheet.js";

/** @import {Board, Sheet} from "./types.js" */

/**
 * @param {Board} board
 * @param {boolean} hidden whether the solution is
 */
export function verdict(board, hidden) {
  const say = (/** @type {"good" | "warn" | "bad" | "plain"} */ tone, /** @type {string} */ title, text = "") => note(tone, h("strong", title), " ", text);
  const doubts = board.doubtful.length ? `Check the ${count(board.doubtful.length, "orange cell")} against the photo.` : "";
  if (board.status === "unsupported") return say("warn", "Not solved.", sentence(board.error ?? ""));
  if (!/\d/.test(board.grid)) return say("plain", "Type the puzzle in.", "Space or 0 leaves a cell empty.");
  if (board.status === "ambiguous") return say("warn", "More than one solution.", `A digit may be missing. ${doubts}`);
  if (board.mistakes) {
    const others = board.suspects ? "So is at least one of the dotted cells." : "";
    return say("bad", `${count(board.mistakes.length, "wrong digit")}, marked red.`, `${others} ${doubts}`);
  }
  if (board.status === "unsolvable") {
    const repeated = board.conflicts ? "The red digits are repeated." : "";
    return say("bad", "No solution.", `${repeated} ${board.suspects ? "At least one of the dotted cells is wrong." : ""} ${doubts}`);
  }
  if (doubts) return say("warn", `${hidden ? "No mistakes so far" : "Solved"}, if it was read right.`, doubts);
  if (cellsOf(board).every((cell) => board.grid[cell] !== ".")) return say("good", "Complete and correct.");
  return say("good", hidden ? "No mistakes so far." : "Solved.", "It has exactly one solution.");
}

/** Turns "finned-x-wing" into "Finned X-Wing". @param {string} technique */
function titleOf(technique) {
  const title = technique
    .replace(/^locked-candidates-(.*)/, "locked candidates ($1)")
    .replace(/rectangle-(\d)/, "rectangle, type $1")
    .replace(/(?<!\b(?:xy?z?|w|als|2))-/g, " ")
    .replace(/\b(xy?z?|w|als|aic|bug)\b/g, (letters) => letters.toUpperCase())
    .replace("-wing", "-Wing")
    .replace("-chain", "-Chain");
  return title[0].toUpperCase() + title.slice(1);
}

/** Says as much of the open hint as has been asked for. @param {Sheet} sheet */
export function hintNote({ steps, shown }) {
  if (!steps.length) return false;
  const [step] = steps;
  const more = steps.length > 1 ? `${count(steps.length - 1, "more step")} to the next digit.` : "";
  return note("plain", h("strong", `${titleOf(step.technique)}.`), " ", ["", `Look ${step.look}.`, step.text][shown - 1], " ", h("span.muted", more));
}

/** Says what the hint button does next. @param {Sheet} sheet */
export function hintAction({ steps: [step], shown }) {
  return step ? ["Where?", "Show me", step.remove.length ? "Remove" : "Fill in"][shown - 1] : "Hint";
}
