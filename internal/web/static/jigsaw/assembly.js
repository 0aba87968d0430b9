import { call, loadImage, send } from "../lib/api.js";
import { apply, distance, ink, label } from "../lib/paint.js";
import { Viewer } from "../lib/viewer.js";
import { covers } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @import {Box, Place, Point, Solution} from "../types.js" */

const mostSharp = 250; // pieces in view that are drawn from their own pictures
const mostSharpMoving = 12;
const seamReach = 0.8; // piece sizes from a centre within which a tap on a seam still picks that piece
const leastLabelled = 34; // CSS px a piece

/**
 * @param {Puzzle} puzzle
 * @param {Record<string, string>} query mirror, or built with a piece's number
 * @param {AbortSignal} signal
 * @returns {Promise<[Solution, HTMLImageElement]>}
 */
export async function loadAssembly(puzzle, query, signal) {
  const solution = await call("GET", puzzle.route("solution", query), undefined, signal);
  const url = URL.createObjectURL(await (await send("GET", puzzle.route("solution/jpg", query), undefined, signal)).blob());
  return [solution, await loadImage(url).finally(() => URL.revokeObjectURL(url))];
}

/**
 * Pieces fitted together. From afar they are one picture, so the cost of a frame does not grow with the puzzle.
 */
export class Assembly {
  /** @type {"numbers" | "turns" | "none"} */
  labels = "numbers";
  /** @type {Place | undefined} */
  chosen;
  /** Whether pieces that the solver is not sure of are marked. */
  doubts = true;
  #puzzle;
  #solution;
  #image;
  #centres;

  /**
   * @param {Puzzle} puzzle
   * @param {[Solution, HTMLImageElement]} loaded
   * @param {{signal: AbortSignal, zoom?: number, pick?: (number: number) => unknown}} options
   */
  constructor(puzzle, [solution, image], { pick, ...options }) {
    this.#puzzle = puzzle;
    this.#solution = solution;
    this.#image = image;
    this.#centres = new Map(solution.places.map((place) => [place, apply(place.pose, puzzle.piece(place.number).label)]));
    this.viewer = new Viewer({
      ...options,
      label: "The assembled pieces",
      draw: (ctx, visible) => this.#draw(ctx, visible),
      tap: (at) => {
        const place = this.#placeAt(at);
        if (place) pick?.(place.number);
      },
    });
    this.viewer.show({ x: 0, y: 0, width: solution.width, height: solution.height });
  }

  /**
   * @param {number} number
   * @param {boolean} reveal
   */
  choose(number, reveal) {
    this.chosen = this.#solution.places.find((place) => place.number === number);
    const centre = this.chosen && this.#centres.get(this.chosen);
    if (centre && reveal) this.viewer.reveal(centre, this.#solution.piece_size);
    this.viewer.redraw();
    return this.chosen;
  }

  /** Whether pieces are large enough on the screen to carry their labels. */
  get legible() {
    return this.#solution.piece_size * this.viewer.scale >= leastLabelled;
  }

  /** @param {Point} at */
  #placeAt(at) {
    const size = this.#solution.piece_size;
    const near = [...this.#centres].map(([place, centre]) => ({ place, away: distance(centre, at) / size })).filter(({ place, away }) => away < 2 || this.#puzzle.piece(place.number).free_form).sort((a, b) => a.away - b.away);
    const hit = near.find(({ place: { number, pose } }) => covers(this.#puzzle.piece(number), at, pose));
    return (hit ?? near.find(({ away }) => away < seamReach))?.place;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Box} visible
   */
  #draw(ctx, { x, y, width, height }) {
    const { piece_size: size, holes, missing } = this.#solution;
    const onScreen = size * this.viewer.scale;
    const inView = [...this.#centres].filter(([{ number }, [cx, cy]]) => this.#puzzle.piece(number).clump || cx > x - size && cx < x + width + size && cy > y - size && cy < y + height + size);
    const draw = (/** @type {Place} */ { number, pose }, /** @type {Parameters<Puzzle["drawPiece"]>[4]} */ look) =>
      this.#puzzle.drawPiece(ctx, this.#puzzle.piece(number), pose, this.viewer, look);
    const doubtOf = (/** @type {Place} */ place) => (!this.doubts || place.sure ? undefined : place.group === null ? ink.wrong : ink.doubt);

    ctx.drawImage(this.#image, 0, 0);
    const blurred = this.viewer.scale * devicePixelRatio > 1.3;
    if (blurred && inView.length <= (this.viewer.moving ? mostSharpMoving : mostSharp)) for (const [place] of inView) draw(place, { line: "#000000a0" });
    for (const [place, [cx, cy]] of inView) {
      const colour = doubtOf(place);
      if (colour && inView.length <= mostSharp) draw(place, { fill: "transparent", line: colour, width: 2 });
      else if (colour && (onScreen < leastLabelled || this.labels === "none")) {
        ctx.fillStyle = colour;
        ctx.fillRect(cx - size / 6, cy - size / 6, size / 3, size / 3);
      }
    }
    if (this.chosen) draw(this.chosen, { fill: `${ink.right}30`, line: ink.right, width: 3.5 });
    const text = Math.round(Math.min(Math.max(onScreen / 6, 9), 15));
    for (const hole of holes) label(ctx, missing && onScreen >= 2 * leastLabelled ? "missing" : "?", hole, ink.left, text);
    if (this.labels === "none" || onScreen < leastLabelled) return;
    for (const [place, centre] of inView) label(ctx, this.labels === "turns" ? place.turn.arrow : place.number, centre, doubtOf(place), text);
  }
}
