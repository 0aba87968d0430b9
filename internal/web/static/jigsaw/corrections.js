// Correcting what was found in a scan: what is not a piece, a piece that was missed, and the area to keep to.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { boxOf, distance, ink, label, pathOf, pixel, stroke } from "../lib/paint.js";
import { button, note, wording } from "../lib/ui.js";
import { covers } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Drag} from "../lib/viewer.js" */
/** @import {Correction, Point} from "../types.js" */

/** @type {Record<Correction["say"], {name: string, prompt: string, done: string}>} */
const tools = {
  "not-a-piece": { name: "Not a piece", prompt: "Tap what is outlined but is no piece.", done: "Not a piece" },
  missed: { name: "Missed piece", prompt: "Tap the middle of a piece that has no outline.", done: "A missed piece" },
  area: { name: "Keep to an area", prompt: "Drag a box round the pieces that count.", done: "Only an area" },
};

const leastDrag = 20; // px of the scan: less is a slip

/** The tools for one puzzle. While one is chosen, it takes the viewer's taps or drags. */
export class Corrector {
  /** @type {Correction["say"] | undefined} */
  #tool;
  /** @type {Point[]} */
  #dragged = [];
  #busy = false;
  #problem = "";
  #puzzle;
  #changed;

  /**
   * @param {Puzzle} puzzle
   * @param {() => void} changed is called when the tools or the pieces must be drawn again
   */
  constructor(puzzle, changed) {
    this.#puzzle = puzzle;
    this.#changed = changed;
  }

  /**
   * @param {number} scan
   * @param {Point} at
   * @returns {boolean} whether a tool took the tap
   */
  tap(scan, at) {
    if (this.#tool === "missed") void this.#send("POST", "corrections", { say: "missed", scan, points: [at] });
    if (this.#tool === "not-a-piece") this.#reject(scan, at);
    return this.#tool !== undefined;
  }

  /**
   * @param {number} scan
   * @param {Point} at
   */
  #reject(scan, at) {
    const own = this.#puzzle.piecesIn(scan);
    const piece = own.find((p) => covers(p, at)) ?? own.find((p) => distance(p.label, at) < p.size / 3);
    if (piece) return void this.#send("POST", "corrections", { say: "not-a-piece", scan, points: [[piece.x, piece.y]] });
    this.#problem = "Nothing is outlined there.";
    this.#tell();
  }

  /** Draws the controls again. On a phone, what they have to say may lie below the window. */
  #tell() {
    this.#changed();
    document.getElementById("correcting")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} scan
   * @param {Point} from
   * @returns {Drag | undefined}
   */
  grab(scan, from) {
    if (this.#tool !== "area") return undefined;
    return {
      move: (to) => (this.#dragged = [from, to]),
      drop: async () => {
        const box = boxOf(this.#dragged);
        if (Math.min(box.width, box.height) > leastDrag) await this.#send("POST", "corrections", { say: "area", scan, points: this.#dragged });
        this.#dragged = [];
        this.#changed();
      },
    };
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} scan
   */
  draw(ctx, scan) {
    const own = this.#own(scan);
    const [from, to] = this.#dragged.length ? this.#dragged : (own.filter(({ say }) => say === "area").at(-1)?.points ?? []);
    if (from) {
      ctx.setLineDash([6 * pixel(ctx), 4 * pixel(ctx)]);
      stroke(ctx, pathOf([from, [to[0], from[1]], to, [from[0], to[1]]]), ink.right, 2);
      ctx.setLineDash([]);
    }
    for (const { say, points } of own) if (say === "not-a-piece") label(ctx, "×", points[0], ink.wrong, 11);
  }

  /** @param {number} scan */
  controls(scan) {
    const choices = /** @type {Correction["say"][]} */ (Object.keys(tools)).map((say) => button(tools[say].name, () => {
      [this.#tool, this.#problem] = [this.#tool === say ? undefined : say, ""];
      this.#tell();
      document.getElementById(say)?.focus({ preventScroll: true });
    }, { id: say, pressed: this.#tool === say }));
    const made = this.#own(scan).reverse().map(({ id, say, points }) => h("li",
      h("span.correction", `${tools[say].done} ${say === "area" ? "" : `at ${points[0].map(Math.round).join(", ")}`}`),
      button("Undo", () => this.#send("DELETE", `corrections/${id}`), { kind: "quiet" })));
    const prompt = this.#busy ? "Looking again…" : this.#tool && tools[this.#tool].prompt;
    const status = this.#problem ? note("warn", this.#problem) : prompt;
    return h("div.stack", { id: "corrections" },
      h("div.row.even", { role: "group", "aria-label": "Correct this scan" }, choices),
      h("div.small", { id: "correcting", role: "status", hidden: !status }, status),
      made.length > 0 && h("ul.list.tight", made));
  }

  /** @param {number} scan */
  #own(scan) {
    return this.#puzzle.corrections.filter((correction) => correction.scan === scan);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Omit<Correction, "id">} [correction]
   */
  async #send(method, path, correction) {
    if (this.#busy) return;
    [this.#busy, this.#problem] = [true, ""];
    this.#changed();
    try {
      this.#puzzle.replace(await call(method, this.#puzzle.route(path), correction));
      if (this.#tool === "area") this.#tool = undefined;
    } catch (error) {
      this.#problem = wording(error);
    }
    this.#busy = false;
    this.#tell();
  }
}
