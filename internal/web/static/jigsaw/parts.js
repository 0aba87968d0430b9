// Small views that several tabs show.

import { h } from "../lib/dom.js";
import { ink, spotlight, stroke } from "../lib/paint.js";
import { Viewer } from "../lib/viewer.js";
import { asItLies } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Piece} from "../types.js" */

const mostRinged = 60; // CSS px: a larger piece is found without a ring

/**
 * A piece's scan, dimmed but for that piece.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @param {string} [colour]
 */
export function locator(puzzle, signal, colour = ink.right) {
  /** @type {Piece | undefined} */
  let shown;
  const whole = () => ({ ...puzzle.scans[shown?.scan ?? 0], x: 0, y: 0 });
  const caption = h("figcaption");
  const viewer = new Viewer({
    label: "The scan, with the piece highlighted",
    signal,
    still: true,
    draw(ctx) {
      if (!shown) return;
      puzzle.drawScan(ctx, shown.scan, viewer);
      spotlight(ctx, whole(), [puzzle.path(shown)]);
      stroke(ctx, puzzle.path(shown), colour, 2.5);
      if (shown.clump || shown.size * viewer.scale > mostRinged) return;
      const ring = new Path2D();
      ring.arc(...shown.label, Math.max(1.15 * shown.size, 14 / viewer.scale), 0, 2 * Math.PI);
      stroke(ctx, ring, colour, 1);
    },
  });
  return {
    element: h("figure.locator", viewer.element, caption),
    /**
     * @param {Piece} piece
     * @param {string} [detail]
     */
    show(piece, detail = "") {
      const badge = h("span.badge", piece.number);
      badge.style.background = colour;
      shown = asItLies(piece);
      caption.replaceChildren(badge, h("span.clipped", { title: whole().name }, whole().name), h("span.muted", detail));
      viewer.fit(whole());
    },
  };
}

/**
 * A field for a piece's number.
 * @param {Puzzle} puzzle
 * @param {string} label
 * @param {string} verb
 * @param {(piece: Piece) => unknown} take
 */
export function pieceFinder(puzzle, label, verb, take) {
  const range = { min: puzzle.pieces[0].number, max: puzzle.pieces.at(-1)?.number };
  const input = h("input", { id: "number", type: "number", required: true, ...range, placeholder: `${range.min} to ${range.max}` });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    input.blur();
    await take(puzzle.piece(input.valueAsNumber));
    input.value = "";
  };
  return h("form.finder", { onsubmit }, h("label.field", h("span", label), input), h("button.button", verb));
}
