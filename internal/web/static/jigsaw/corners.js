// The Corners tab: drag a piece's four corners to where they belong.

import { call } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { apply, boxOf, distance, ink, label, pathOf, pixel, stroke } from "../lib/paint.js";
import { button, note, report, sentence, toggle } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";
import { pieceFinder } from "./parts.js";
import { addressOf, asItLies } from "./puzzle.js";
import { faultsOf, onward } from "./review.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Piece, Point, Visit} from "../types.js" */

const reach = 24; // CSS px from a corner at which it can be picked up
const keyPause = 600; // ms after the last arrow key before a corner is saved

/**
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 */
export function showCorners(visit, puzzle) {
  const fourSided = puzzle.pieces.filter((p) => !p.free_form);
  if (!fourSided.length) {
    const [nextLabel, next] = onward(visit, puzzle.name, "corners");
    fill(visit.root, h("section.panel.stack", note("good", "These pieces are not cut in rows and columns, so they are matched by their whole outlines and need no corners."), button(nextLabel, next, { id: "next", key: "n", kind: "primary" })));
    return;
  }
  const warned = fourSided.filter((p) => p.faults || p.edited);
  let piece = visit.path[0] ? puzzle.piece(Number(visit.path[0])) : (warned[0] ?? fourSided[0]);
  let corners = [...asItLies(piece).corners];
  let [chosen, silhouette, unsaved, timer] = [-1, false, false, 0];
  let saving = Promise.resolve();
  const status = h("div.stack");

  const viewer = new Viewer({
    label: "The piece with its four corners. Keys 1 to 4 choose a corner, and arrow keys move it.",
    signal: visit.signal,
    zoom: visit.app.session?.zoom,
    draw(ctx) {
      const lying = asItLies(piece);
      if (silhouette) puzzle.drawPiece(ctx, lying, [1, 0, 0, 1, 0, 0], viewer, { fill: ink.white });
      else puzzle.drawScan(ctx, piece.scan, viewer);
      stroke(ctx, puzzle.path(lying), ink.sure, 1.5);
      stroke(ctx, pathOf(corners), `${ink.left}b0`, 1);
      corners.forEach(([x, y], k) => {
        const [handle, px, colour] = [new Path2D(), pixel(ctx), k === chosen ? ink.right : ink.wrong];
        handle.arc(x, y, 13 * px, 0, 2 * Math.PI);
        handle.rect(x - px / 2, y - px / 2, px, px);
        stroke(ctx, handle, "#000000a0", 5);
        stroke(ctx, handle, colour, 2.5);
        const out = (32 * px) / distance([x, y], [piece.x, piece.y]);
        label(ctx, k + 1, [x + (x - piece.x) * out, y + (y - piece.y) * out], colour, 12);
      });
    },
    grab(from) {
      const distances = corners.map((corner) => distance(corner, from) * viewer.scale);
      if (Math.min(...distances) > reach) return undefined;
      choose(distances.indexOf(Math.min(...distances)));
      const [x, y] = corners[chosen];
      return { move: (to) => move([x + to[0] - from[0], y + to[1] - from[1]]), drop: flush };
    },
    arrow(dx, dy) {
      if (chosen < 0) return false;
      const step = piece.size / 200;
      move([corners[chosen][0] + dx * step, corners[chosen][1] + dy * step]);
      timer = setTimeout(flush, keyPause);
      return true;
    },
  });

  const cornerButtons = corners.map((_, k) => button(`Corner ${k + 1}`, () => choose(k), { key: String(k + 1), pressed: false }));

  /** @param {number} k a corner, or -1 */
  function choose(k) {
    chosen = k;
    cornerButtons.forEach((element, i) => (element.ariaPressed = String(i === k)));
    if (k >= 0) viewer.canvas.focus({ preventScroll: true });
    viewer.redraw();
  }

  /** @param {Point} to */
  function move(to) {
    clearTimeout(timer);
    corners[chosen] = to;
    unsaved = true;
    viewer.redraw();
  }

  /** Saves a corner that has moved, and waits for all saves. */
  function flush() {
    clearTimeout(timer);
    return unsaved ? save(corners.map((corner) => (piece.flip ? apply(piece.flip, corner) : corner))) : saving;
  }

  /**
   * A save is not cancelled when the page is left.
   * @param {Point[] | null} points null returns to the corners that were found
   */
  function save(points) {
    const edited = piece;
    clearTimeout(timer);
    unsaved = false;
    const own = saving.then(async () => {
      let kept = false;
      try {
        Object.assign(edited, { faults: undefined }, await call("PUT", puzzle.route(`pieces/${edited.number}/corners`), points));
        kept = points !== null;
      } catch (error) {
        report(error);
      }
      if (edited !== piece || saving !== own || unsaved) return;
      if (!kept) corners = [...asItLies(piece).corners];
      render();
    });
    return (saving = own);
  }

  /** @param {Piece} next */
  function turnTo(next) {
    flush();
    [piece, corners] = [next, [...asItLies(next).corners]];
    history.replaceState(null, "", addressOf(puzzle.name, "corners", piece.number));
    viewer.show(boxOf(asItLies(piece).outline, piece.size / 3));
    choose(-1);
    render();
  }

  function render() {
    const queue = warned.length ? warned : fourSided;
    const [before, after] = [queue.filter((p) => p.number < piece.number).at(-1), queue.find((p) => p.number > piece.number)];
    const [nextLabel, next] = after ? ["Next piece", () => turnTo(after)] : onward(visit, puzzle.name, "corners");
    const place = warned.includes(piece) ? `${warned.indexOf(piece) + 1} of ${warned.length} to check` : `${count(warned.length, "piece")} to check`;
    fill(status,
      h("div.headline", { role: "status" }, h("strong", `Piece ${piece.number}`), " ", h("span.muted", warned.length ? place : "no piece has a warning")),
      h("div.row.even",
        button("Previous", () => before && turnTo(before), { id: "previous", key: "p", disabled: !before }),
        button(nextLabel, () => (after ? next() : flush().then(next)), { id: "next", key: "n", kind: "primary" })),
      h("div.row.even", silhouetteButton, button("Reset", () => save(null), { id: "reset", key: "r", disabled: !piece.edited })),
      h("div.stack", { id: "state", role: "status" },
        piece.edited && note("good", "Your corners are saved, and the solver will use them."),
        piece.faults && note("warn", sentence(faultsOf(piece))),
        h("p.muted.small", `Sides: ${piece.sides.join(", ")}. In ${puzzle.scans[piece.scan].name}.`)));
    viewer.redraw();
  }

  const silhouetteButton = toggle("Silhouette", (on) => {
    silhouette = on;
    viewer.redraw();
  }, { id: "silhouette", key: "c" });

  visit.beforeFinish(flush);
  visit.signal.addEventListener("abort", flush);
  fill(visit.root, h("div.split", viewer.element, h("section.panel.stack",
    status,
    h("h2", "Move a corner"),
    h("p.muted.small", "Drag its ring to where the two sides meet. Or choose it here and use the arrow keys, with Shift for long steps."),
    h("div.pair", cornerButtons),
    pieceFinder(puzzle, "Another piece", "Open", turnTo))));
  turnTo(piece);
}
