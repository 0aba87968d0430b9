// The Solution tab: the assembly, and for any piece its scan and its other candidates.

import { call, save, send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { ink } from "../lib/paint.js";
import { announce, button, note, toggle } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";
import { Assembly, loadAssembly } from "./assembly.js";
import { locator, pieceFinder } from "./parts.js";
import { withProgress } from "./progress.js";
import { addressOf, routeOf } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Candidate, Piece, Place, Side, Solution, Visit} from "../types.js" */

const downloads = { pdf: "Build sheet", png: "Picture", csv: "CSV", json: "JSON" };

/** @param {number[]} numbers */
function named(numbers) {
  const mostNamed = 12;
  return numbers.length > mostNamed ? `${numbers.length} pieces` : new Intl.ListFormat("en-GB").format(numbers.map(String));
}

/**
 * @param {Place} place
 * @param {boolean} otherFace the assembly shows the face that the piece's scan does not
 */
function describe({ shown, turn, sure, twin, neighbours }, otherFace) {
  if (!shown) return note("warn", "No other piece fits it. In a half-done puzzle it may fill a gap alone; otherwise check its outline, or add another picture of it.");
  const { group, row, col } = shown;
  const cell = row === null ? `${group > 1 ? `Group ${group}, beside` : "Beside"} ${named(neighbours)}` : `${group > 1 ? `Group ${group}, row` : "Row"} ${row}, column ${col}`;
  const where = `${cell}. From how it lay in its scan: ${otherFace ? "turn it over sideways, then " : ""}${turn.words} ${turn.arrow}`;
  return sure ? note("good", where) : note("warn", where, h("p", twin === undefined ? "Its place is not sure." : `Piece ${twin} has the same shape, and could lie here as well.`));
}

/**
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 * @param {boolean} [mirror]
 */
export async function showSolution(visit, puzzle, mirror = visit.app.session?.mirror ?? false) {
  const loading = loadAssembly(puzzle, { mirror: String(mirror) }, visit.signal);
  present(visit, puzzle, await withProgress(visit.root, routeOf(puzzle.name), "Solving…", loading), mirror);
}

/**
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 * @param {[Solution, HTMLImageElement]} loaded
 * @param {boolean} mirror
 * @param {number} [chosen] a piece's number
 */
function present(visit, puzzle, loaded, mirror, chosen) {
  const { root, signal } = visit;
  const query = { mirror: String(mirror) };
  const [headline, ...details] = loaded[0].summary.trim().split("\n");
  const assembly = new Assembly(puzzle, loaded, { signal, zoom: visit.app.session?.zoom, pick: (number) => choose(puzzle.piece(number), false) });
  const scan = locator(puzzle, signal);
  const about = h("div.stack", { id: "piece" }, h("p.muted.small", "Tap a piece to see where it lies in its scan, and what else might fit it."));
  const panel = h("section.panel.stack",
    h("div", { id: "verdict", role: "status" }, note(loaded[0].status === "solved" ? "good" : "warn", h("strong", headline), details.map((line) => h("p", line)))),
    pieceFinder(puzzle, "Find a piece", "Show", (piece) => choose(piece, true)),
    about);
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());

  /**
   * @param {Piece} piece
   * @param {Candidate} candidate
   */
  function candidateButton(piece, { number, chance, placed, poses }) {
    const pair = new Viewer({
      label: `Piece ${number} against piece ${piece.number}`,
      signal: asking.signal,
      still: true,
      draw(ctx) {
        puzzle.drawPiece(ctx, piece, poses[0], pair, { line: "#000000a0" });
        puzzle.drawPiece(ctx, puzzle.piece(number), poses[1], pair, { line: ink.left });
      },
    });
    pair.fit({ x: -0.7, y: -0.9, width: 2.1, height: 1.8 });
    return h("button.candidate", { type: "button", "data-placed": placed, title: placed ? "In the solution" : undefined, onclick: () => choose(puzzle.piece(number), true) },
      pair.element, h("strong", number), " ", h("span.muted", chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`));
  }

  /**
   * @param {Piece} piece
   * @param {boolean} reveal
   */
  async function choose(piece, reveal) {
    asking.abort();
    asking = new AbortController();
    const place = assembly.choose(piece.number, reveal);
    const candidates = h("div.stack");
    scan.show(piece);
    fill(about, h("div.row.spread", h("h2", `${piece.clump ? "Clump" : "Piece"} ${piece.number}`), !piece.free_form && h("a", { href: addressOf(puzzle.name, "corners", piece.number) }, "Move its corners")), place && describe(place, mirror !== Boolean(piece.turned_over)), scan.element, candidates);
    /** @type {Side[]} */
    const sides = await call("GET", puzzle.route(`pieces/${piece.number}/candidates`), undefined, asking.signal);
    fill(candidates, sides.map((side) => h("div",
      h("h3", `Its ${side.facing} side, ${piece.turned_over ? "once turned over" : "as scanned"}: ${side.kind}`),
      side.candidates.length ? h("div.candidates", side.candidates.map((c) => candidateButton(piece, c))) : h("p.muted.small", side.kind === "flat" ? "On the border." : "Nothing fits here."))),
    h("p.muted.small", "Each chance is from that one side alone. The framed piece is the solver's choice, which weighs all its neighbours."));
    about.scrollIntoView();
  }

  /** The solver cannot tell which way is up. The server keeps the turn, so that the downloads have it too. */
  async function turn() {
    await call("PUT", puzzle.route("turn", query), (loaded[0].turn + 90) % 360, signal);
    present(visit, puzzle, await loadAssembly(puzzle, query, signal), mirror, assembly.chosen?.number);
  }

  const showNumbers = (/** @type {boolean} */ on) => {
    assembly.labels = on ? "numbers" : "none";
    assembly.viewer.redraw();
    if (!assembly.legible) announce("Numbers show once you zoom in.");
  };
  fill(root, h("div.split.pinned",
    h("div.column", assembly.viewer.element, h("div.panel.row.spread",
      h("div.row",
        toggle("Numbers", showNumbers, { id: "numbers", key: "l", pressed: true }),
        button("Turn", turn, { id: "turn", key: "t" }),
        button("Other face", () => showSolution(visit, puzzle, !mirror), { id: "mirror", key: "m", pressed: mirror })),
      h("div.row", { role: "group", "aria-label": "Download" }, Object.entries(downloads).map(([format, label]) =>
        button(label, async () => save(await send("GET", puzzle.route(`solution/${format}`, query), undefined, signal)), { id: `download-${format}`, icon: format === "pdf" ? "download" : undefined }))))),
    panel));
  if (chosen !== undefined) choose(puzzle.piece(chosen), false);
}
