import { h } from "../lib/dom.js";
import { apply, boxOf, ink, label } from "../lib/paint.js";
import { button, toggle } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Asked, Pose, Visit} from "../types.js" */

const nudge = 0.02; // piece sizes

/**
 * The two pieces of a question, large and turned to fit, with the buttons that change how they look.
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 */
export function pairView({ signal, app }, puzzle) {
  /** @type {Asked[]} */
  let pair = [];
  let [silhouette, outlines, gap] = [false, false, 0];

  const viewer = new Viewer({
    label: "The two pieces, turned to fit",
    signal,
    zoom: app.session?.zoom,
    draw(ctx) {
      pair.forEach(({ number, pose: [a, b, c, d, e, f] }, side) => {
        /** @type {Pose} */
        const pose = [a, b, c, d, e + gap * (side - 0.5), f];
        const [piece, colour] = [puzzle.piece(number), side ? ink.right : ink.left];
        const look = outlines ? { fill: "transparent", line: colour, width: 2 } : silhouette ? { fill: `${colour}d0` } : { line: colour, width: 1.25 };
        puzzle.drawPiece(ctx, piece, pose, viewer, look);
        label(ctx, number, piece.clump ? [side ? 1.2 : -1.2, -0.7] : apply(pose, piece.label), colour, 17);
      });
    },
  });

  /** @param {() => unknown} change */
  const redrawing = (change) => () => {
    change();
    piecesButton.ariaPressed = String(!outlines);
    outlinesButton.ariaPressed = String(outlines);
    viewer.redraw();
  };
  const piecesButton = button("Pieces", redrawing(() => (outlines = false)), { key: "p", kind: "quiet", pressed: true });
  const outlinesButton = button("Outlines", redrawing(() => (outlines = true)), { key: "e", kind: "quiet", pressed: false });

  return {
    element: viewer.element,
    controls: h("div.row.looks", { role: "group", "aria-label": "How the pair is shown" },
      piecesButton,
      outlinesButton,
      toggle("Silhouette", redrawing(() => ([silhouette, outlines] = [!silhouette, false])), { key: "c", kind: "quiet" }),
      button("Closer", redrawing(() => (gap -= nudge)), { key: "z", kind: "quiet" }),
      button("Apart", redrawing(() => (gap += nudge)), { key: "x", kind: "quiet" })),
    /** @param {Asked[]} asked */
    show(...asked) {
      pair = asked;
      // A clump may reach far beyond the join, but a single piece is shown whole.
      const points = asked.flatMap(({ number, pose }) => (puzzle.piece(number).clump ? [] : puzzle.piece(number).outline.map((point) => apply(pose, point))));
      viewer.show(boxOf([[-1.4, -0.82], [1.4, 0.82], ...points], 0.1));
    },
  };
}
