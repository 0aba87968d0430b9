// The Guide tab: one proposed fit at a time.

import { Refusal, call } from "../lib/api.js";
import { count, fill, h, icon } from "../lib/dom.js";
import { ink } from "../lib/paint.js";
import { button, dialog, note } from "../lib/ui.js";
import { Assembly, loadAssembly } from "./assembly.js";
import { pairView } from "./pair.js";
import { locator, pieceFinder } from "./parts.js";
import { withProgress } from "./progress.js";
import { addressOf, routeOf } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Guide, Visit} from "../types.js" */

/**
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 */
export async function showGuide(visit, puzzle) {
  const { root, signal } = visit;
  const ask = () => call("GET", puzzle.route("guide"), undefined, signal);
  /** @type {Guide} */
  let guide = await withProgress(root, routeOf(puzzle.name), "Looking for fits…", ask());
  /** @type {Promise<void> | undefined} */
  let answering;

  const pair = pairView(visit, puzzle);
  const scans = [locator(puzzle, signal, ink.left), locator(puzzle, signal, ink.right)];
  const [prompt, tally, ending] = [h("h2", { id: "question", role: "status" }), h("span.muted.small", { id: "joins" }), h("div.notice")];
  const bar = h("progress", { "aria-label": "Joins made" });
  const answers = [
    button("They fit", () => say("yes"), { id: "yes", key: "y", icon: "check", kind: "primary large", single: true }),
    button("No", () => say("no"), { id: "no", key: "n", icon: "close", kind: "large", single: true }),
    button("Boundary", () => say("boundary"), { id: "boundary", key: "b", kind: "large", single: true }),
  ];
  const boundary = h("p.muted.small", { id: "boundary-help" }, "Boundary: this side of the left piece meets the part that you had already finished.");
  const news = h("p.news", { id: "news", role: "status" });
  answers[2].setAttribute("aria-describedby", boundary.id);
  const undo = button("Undo", () => say("undo"), { id: "undo", key: "u", icon: "undo", kind: "large", single: true });
  const accept = button("Accept all sure fits", () => say("accept"), { id: "accept", key: "a", single: true });
  const asking = h("div.column", pair.element, pair.controls);
  const side = h("div.scans", scans.map((scan) => scan.element));

  /**
   * An answer given while the last is on its way is dropped: its question has not been seen yet.
   * @param {string} verb
   * @param {{number?: number, step?: number}} [about]
   */
  function say(verb, about) {
    answering ??= (async () => {
      try {
        guide = await call("POST", puzzle.route("guide"), { say: verb, question: guide.question?.id, ...about }, signal);
      } catch (error) {
        if (error instanceof Refusal) guide = await ask();
        throw error;
      } finally {
        answering = undefined;
        render();
      }
    })();
    return answering;
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {string} verb
   */
  function withPiece(title, text, verb) {
    const box = dialog(title, h("p.muted", text), pieceFinder(puzzle, "Piece", "OK", ({ number }) => {
      box.close();
      return say(verb, { number });
    }));
    box.querySelector("input")?.focus();
  }

  /** @param {"numbers" | "turns"} labels */
  async function showGroup(labels) {
    const loaded = await loadAssembly(puzzle, { built: String(guide.focus) }, signal);
    if (loaded[0].places.length < 2) return void fill(news, `Nothing is joined to piece ${guide.focus} yet.`);
    const group = new Assembly(puzzle, loaded, { signal });
    const relabel = (/** @type {"numbers" | "turns"} */ chosen) => {
      group.labels = chosen;
      group.viewer.redraw();
    };
    group.doubts = false;
    relabel(labels);
    dialog(`Built so far: ${count(loaded[0].places.length, "piece")}`, group.viewer.element,
      h("div.row", button("Numbers", () => relabel("numbers"), { key: "s" }), button("Turns", () => relabel("turns"), { key: "r" }))).classList.add("wide");
    group.choose(guide.focus, true);
  }

  function renderEnd() {
    const { made, all, slips } = guide;
    const solution = h("a.button", { href: addressOf(puzzle.name, "solution") }, "See the solution");
    if (slips) {
      fill(prompt, "An answer is in the way");
      fill(ending, slips.map(({ id, words }) =>
        note("warn", h("p", `Check ${words}: it keeps apart pieces that would surely fit.`), button("Ask me again", () => say("take-back", { step: id })))), solution);
      return;
    }
    const parts = `The pieces make ${count(all - made + 1, "separate part")}. In a half-done puzzle, each fills one gap. ` +
      "If they should all join, some may be missing or have wrong corners.";
    solution.classList.add("primary");
    fill(prompt, made === all ? "Every piece is joined" : "Every fit is made");
    fill(ending, icon("check"), h("p", made === all ? "That was the last piece." : parts), solution);
  }

  function render() {
    const { made, all, question } = guide;
    const over = !question && !guide.slips; // Leftovers from several gaps never make all the joins.
    tally.textContent = over && made < all ? `${count(made, "join")} made` : `${made.toLocaleString("en")} of ${count(all, "join")}`;
    Object.assign(bar, { max: Math.max(all, 1), value: over ? all : made });
    fill(news, guide.news);
    for (const answer of [...answers, accept]) answer.disabled = !question;
    undo.disabled = !guide.last;
    boundary.hidden = asking.hidden = side.hidden = !question;
    ending.hidden = Boolean(question);
    if (!question) return renderEnd();
    const { left, right, sure } = question;
    fill(prompt, `Does ${right.number} fit on the right of ${left.number}? `, h(sure ? "span.chip.good" : "span.chip.warn", sure ? "sure" : "doubtful"));
    pair.show(left, right);
    [left, right].forEach(({ number, turn }, i) => {
      const piece = puzzle.piece(number);
      scans[i].show(piece, `${piece.turned_over ? "Turn it over from left to right, then: " : ""}${turn.arrow} ${turn.words}`);
    });
  }

  visit.beforeFinish(async () => answering);
  fill(root, h("div.guide",
    h("div.row.spread.prompt", prompt, h("div.row", tally, bar)),
    h("div.stage", asking, ending),
    h("div.answers", answers, undo, news, boundary),
    side,
    h("div.more", accept,
      button("Work on…", () => withPiece("Work on a piece", "The next questions will grow this piece's group.", "work-on"), { id: "work-on", key: "w" }),
      button("Take out…", () => withPiece("Take a piece out", "Every answer about this piece is taken back, and the rest stay.", "take-out"), { id: "take-out", key: "t" }),
      button("Show group", () => showGroup("numbers"), { id: "group", key: "s" }),
      button("Show turns", () => showGroup("turns"), { key: "r" }))));
  render();
}
