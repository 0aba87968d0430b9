// The Scans tab: files in and out, and what was found in them.

import { call } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { acceptDrops, cameraButton, dropZone, fileButton } from "../lib/intake.js";
import { announce, button, confirmed, note, sentence, wording } from "../lib/ui.js";
import { Puzzle, addressOf, routeOf } from "./puzzle.js";
import { Uploads } from "./uploads.js";

/** @import {Piece, Project, Visit} from "../types.js" */

export const advice = "Photograph the table from above, or scan the pieces on black. They may touch, but not overlap. Fronts or backs; JPEG, PNG, TIFF, PDF or HEIC.";

/**
 * In an irregular cut, straight sides do not tell where a piece lies.
 * @param {Piece[]} pieces loose ones
 */
function kindsOf(pieces) {
  if (pieces.some((piece) => piece.free_form)) return { Irregular: pieces };
  const flats = pieces.map((piece) => piece.sides.filter((side) => side === "flat").length);
  return { Corner: flats.filter((n) => n > 1), Border: flats.filter((n) => n === 1), Inner: flats.filter((n) => n === 0) };
}

/** @param {Puzzle} puzzle */
function findings({ name, pieces, scans, warnings }) {
  const loose = pieces.filter((piece) => !piece.clump);
  const clumps = loose.length < pieces.length ? `and ${count(pieces.length - loose.length, "clump")} ` : "";
  return [
    h("div.headline", { id: "found" }, h("strong", count(loose.length, "piece")), " ", h("span.muted", `${clumps}in ${count(scans.length, "scan")}`)),
    h("dl.figures", Object.entries(kindsOf(loose)).map(([kind, own]) => h("div", h("dt", kind), h("dd", own.length)))),
    h("div.row.even",
      h("a.button.primary", { href: addressOf(name, "solution") }, "Solve it"),
      h("a.button", { href: addressOf(name, "guide") }, "Guide me"),
      h("a.button", { href: addressOf(name, "outlines") }, "Check the outlines")),
    ...warnings.map((text) => note("warn", sentence(text))),
  ];
}

/**
 * @param {Visit} visit
 * @param {string} name
 * @param {Project} project
 */
export async function showScans({ root, signal, app, ...visit }, name, project) {
  const [result, gallery, uploads] = [h("section.panel.stack"), h("ul.gallery"), Uploads.of(name)];
  let reading = new AbortController();
  signal.addEventListener("abort", () => reading.abort());

  /** @param {File[]} files */
  function add(files) {
    uploads.add(files, app.limits.scan);
    return read();
  }

  /** @param {string} file */
  async function remove(file) {
    if (!(await confirmed(`Remove ${file}?`, "Its pieces leave the jigsaw, and later ones get new numbers.", "Remove"))) return;
    reading.abort();
    try {
      const { trash } = await call("DELETE", `${routeOf(name)}/scans/${encodeURIComponent(file)}`);
      announce(`Removed ${file}.`, () => restore(trash));
    } finally {
      Puzzle.forget();
      read();
    }
  }

  /** @param {string} id */
  async function restore(id) {
    await call("POST", `trash/${id}`);
    Puzzle.forget();
    dispatchEvent(new HashChangeEvent("hashchange")); // which draws anew whatever tab is open by now
  }

  /** @param {Puzzle} [puzzle] */
  function list(puzzle) {
    fill(gallery, project.files.map((file) => {
      const own = puzzle?.scans.flatMap((scan, i) => (scan.file === file.name ? i : [])) ?? [];
      const found = puzzle && own.length ? count(puzzle.pieces.filter((piece) => own.includes(piece.scan)).length, "piece") : `${(file.bytes / 1e6).toFixed(1)} MB`;
      return h("li",
        puzzle && own.length
          ? h("a.thumb", { href: addressOf(name, "outlines", own[0] + 1) }, h("img", { loading: "lazy", alt: `Outlines in ${file.name}`, src: `/api/${puzzle.route(`pictures/${own[0]}`)}` }))
          : h("div.thumb"),
        h("div", h("strong.clipped", { title: file.name }, file.name), h("span.muted.small", own.length > 1 ? `${found} on ${own.length} pages` : found)),
        button(`Remove ${file.name}`, () => void remove(file.name), { icon: "trash", kind: "bare quiet" }));
    }));
  }

  async function read() {
    reading.abort();
    const own = (reading = new AbortController());
    try {
      await uploads.finished(result);
      project = await call("GET", routeOf(name), undefined, own.signal);
      list();
      if (!project.files.length) return fill(result, h("div.notice", h("p.muted", "There are no scans yet.")));
      const puzzle = await Puzzle.open(name, { ...visit, app, root: result, signal: own.signal });
      fill(result, findings(puzzle));
      list(puzzle);
    } catch (error) {
      if (!own.signal.aborted) fill(result, note("bad", wording(error)));
    }
  }

  acceptDrops(signal, add);
  fill(root, h("div.halves", result, dropZone("Add scans", advice, fileButton("Choose scans", add, { multiple: true, icon: "upload" }), cameraButton(add))), gallery);
  list();
  await read();
}
