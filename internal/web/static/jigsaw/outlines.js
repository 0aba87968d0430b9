// The Outlines tab: each scan with its pieces outlined and numbered.

import { count, fill, h } from "../lib/dom.js";
import { ink, label, pixel, stroke } from "../lib/paint.js";
import { button, note, sentence, toggle } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";
import { Corrector } from "./corrections.js";
import { addressOf, covers } from "./puzzle.js";
import { faultsOf, onward } from "./review.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Visit} from "../types.js" */

/**
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 */
export function showOutlines(visit, puzzle) {
  let index = 0;
  let original = false;
  const own = () => puzzle.piecesIn(index);
  const panel = h("section.panel.stack");
  const originalButton = toggle("Original only", (on) => {
    original = on;
    viewer.redraw();
  }, { id: "original", key: "t" });

  const corrector = new Corrector(puzzle, () => {
    describe();
    viewer.redraw();
  });
  const viewer = new Viewer({
    label: "The scan, with each piece outlined and numbered",
    signal: visit.signal,
    zoom: visit.app.session?.zoom,
    draw(ctx) {
      puzzle.drawScan(ctx, index, viewer);
      if (original) return;
      for (const piece of own()) {
        const [colour, size] = [piece.faults ? ink.doubt : ink.sure, Math.min(piece.size / pixel(ctx) / 3.5, 16)];
        const dot = Math.min(2.5 * pixel(ctx), piece.size / 20); // or the dots would hide a small piece
        stroke(ctx, puzzle.path(piece), colour, 1.5);
        ctx.fillStyle = ink.wrong;
        for (const [x, y] of piece.free_form ? [] : piece.corners) ctx.fillRect(x - dot, y - dot, 2 * dot, 2 * dot);
        if (size > 5) label(ctx, piece.number, piece.label, colour, Math.max(size, 9));
      }
      for (const { number, x, y } of puzzle.scans[index].repeats) label(ctx, `${number} again`, [x, y], ink.left, 11);
      for (const heap of puzzle.scans[index].clumps) label(ctx, "not parted", heap, ink.doubt);
      corrector.draw(ctx, index);
    },
    grab: (at) => corrector.grab(index, at),
    tap(at) {
      if (corrector.tap(index, at)) return;
      const piece = own().find((each) => !each.free_form && covers(each, at));
      if (piece) location.hash = addressOf(puzzle.name, "corners", piece.number);
    },
  });

  /** @param {number} to */
  function turnTo(to) {
    index = to;
    const { width, height } = puzzle.scans[index];
    history.replaceState(null, "", addressOf(puzzle.name, "outlines", index + 1));
    viewer.show({ x: 0, y: 0, width, height });
    describe();
  }

  function describe() {
    const { name } = puzzle.scans[index];
    const warned = own().filter((piece) => piece.faults);
    const warnings = puzzle.warnings.filter((text) => text.startsWith(`${name}: `));
    const [nextLabel, next] = index + 1 < puzzle.scans.length ? ["Next scan", () => turnTo(index + 1)] : onward(visit, puzzle.name, "outlines");
    /** @type {HTMLSelectElement} */
    const chooser = h("select", { id: "scan", onchange: () => turnTo(chooser.selectedIndex) }, puzzle.scans.map((scan, i) => h("option", { selected: i === index }, scan.name)));
    fill(panel,
      h("div.headline", { id: "count", role: "status" }, h("strong", count(own().length, "piece")), " ", h("span.muted", `in scan ${index + 1} of ${puzzle.scans.length}`)),
      corrector.controls(index),
      h("label.field", h("span", "Scan"), chooser),
      h("div.row.even",
        button("Previous", () => turnTo(index - 1), { id: "previous", key: "p", disabled: index === 0 }),
        button(nextLabel, next, { id: "next", key: "n", kind: "primary" })),
      originalButton,
      warnings.map((text) => note("warn", sentence(text.slice(name.length + 2)))),
      !warned.length && !warnings.length && note("good", "Nothing looks wrong in this scan."),
      warned.length > 0 && h("ul.list.tight", warned.map((piece) =>
        h("li", h("a", { href: addressOf(puzzle.name, "corners", piece.number) }, h("strong", `Piece ${piece.number}`), h("span.muted.small", sentence(faultsOf(piece))))))),
      h("p.muted.small", own().some((piece) => !piece.free_form)
        ? "Each outline should follow one whole piece, with a red dot on each corner. Tap a piece to move its corners."
        : "Each outline should follow one whole piece, or one clump of joined pieces."));
  }

  fill(visit.root, h("div.split", viewer.element, panel));
  turnTo(puzzle.scans[Number(visit.path[0]) - 1] ? Number(visit.path[0]) - 1 : 0);
}
