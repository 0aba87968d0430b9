import { call } from "../lib/api.js";
import { apply, compose, contains, pathOf, pixel, stroke } from "../lib/paint.js";
import { withProgress } from "./progress.js";

/** @import {Piece, Pieces, Point, Pose, Visit} from "../types.js" */

/** @param {string} name */
export const routeOf = (name) => `jigsaws/${encodeURIComponent(name)}`;

/** @param {...(string | number)} path the project's name, a tab, and what the tab should show */
export const addressOf = (...path) => `#/jigsaw/${path.map(encodeURIComponent).join("/")}`;

/** Pictures that load when first asked for. Those unused for longest are dropped. */
class Pictures {
  /** @type {Map<string, {image: HTMLImageElement, ready: boolean, waiting: Set<{redraw(): void}>}>} */
  #entries = new Map();
  #most;

  /** @param {number} most */
  constructor(most) {
    this.#most = most;
  }

  /**
   * @param {string} url
   * @param {{redraw(): void}} viewer is redrawn when a picture that is not there yet arrives
   */
  get(url, viewer) {
    const entry = this.#entries.get(url) ?? this.#load(url);
    this.#entries.delete(url);
    this.#entries.set(url, entry);
    if (this.#entries.size > this.#most) this.#entries.delete([...this.#entries.keys()][0]);
    if (entry.ready) return entry.image;
    entry.waiting.add(viewer);
    return undefined;
  }

  /** @param {string} url */
  #load(url) {
    const entry = { image: new Image(), ready: false, waiting: new Set() };
    entry.image.onload = () => {
      entry.ready = true;
      for (const viewer of entry.waiting) viewer.redraw();
      entry.waiting.clear();
    };
    entry.image.onerror = () => this.#entries.delete(url);
    entry.image.src = url;
    return entry;
  }
}

/** @type {Puzzle | undefined} */
let latest;

/** The pieces of one project, and how to draw them. */
export class Puzzle {
  #sprites = new Pictures(800);
  #overviews = new Pictures(12);
  #sharp = new Pictures(2);
  /** @type {WeakMap<Piece, Path2D>} */
  #paths = new WeakMap();

  /**
   * @param {string} name
   * @param {Pieces} found
   */
  constructor(name, { revision, pieces, scans, corrections, warnings, unread }) {
    this.name = name;
    this.revision = revision;
    this.pieces = pieces;
    this.scans = scans;
    this.corrections = corrections;
    this.warnings = warnings;
    this.unread = unread;
  }

  /**
   * Returns a project's pieces, which are kept while the person moves between its tabs.
   * @param {string} name
   * @param {Visit} visit
   */
  static async open(name, { root, signal }) {
    if (latest?.name !== name) {
      latest = new Puzzle(name, await withProgress(root, routeOf(name), "Finding the pieces…", call("GET", `${routeOf(name)}/pieces`, undefined, signal)));
    }
    return latest;
  }

  /** @param {Pieces} found after a correction */
  replace(found) {
    Object.assign(this, found);
  }

  static forget() {
    latest = undefined;
  }

  /**
   * @param {string} path within the project
   * @param {Record<string, string>} [query]
   */
  route(path, query) {
    return `${routeOf(this.name)}/${path}?${new URLSearchParams({ v: this.revision, ...query })}`;
  }

  /** @param {number} number */
  piece(number) {
    const piece = this.pieces[number - this.pieces[0].number];
    if (!piece) throw new Error(`There is no such piece. They run from ${this.pieces[0].number} to ${this.pieces.at(-1)?.number}.`);
    return piece;
  }

  /**
   * Returns the pieces of one scan, as they lie there.
   * @param {number} scan
   */
  piecesIn(scan) {
    return this.pieces.filter((piece) => piece.scan === scan).map(asItLies);
  }

  /** @param {Piece} piece */
  path(piece) {
    let path = this.#paths.get(piece);
    if (!path) {
      path = pathOf(piece.outline);
      for (const gap of piece.gaps ?? []) path.addPath(pathOf(gap)); // each runs the other way, and so is left unfilled
      this.#paths.set(piece, path);
    }
    return path;
  }

  /**
   * Draws a scan in its own coordinates. The sharp copy is fetched once the small one would look blurred.
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} index
   * @param {{redraw(): void}} viewer
   */
  drawScan(ctx, index, viewer) {
    const blur = 1.5; // screen pixels to one of the picture
    const scan = this.scans[index];
    const shrunk = scan.picture[0];
    const wanted = shrunk > 1.01 && (shrunk * devicePixelRatio) / pixel(ctx) > blur;
    const sharp = wanted && this.#sharp.get(`/api/${this.route(`pictures/${index}`, { sharp: "true" })}`, viewer);
    const small = this.#overviews.get(`/api/${this.route(`pictures/${index}`)}`, viewer);
    if (sharp) ctx.drawImage(sharp, 0, 0, scan.width, scan.height);
    else if (small) ctx.drawImage(small, scan.picture[4], scan.picture[5], small.width * shrunk, small.height * shrunk);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Piece} piece
   * @param {Pose} pose from its scan to the drawing
   * @param {{redraw(): void}} viewer
   * @param {{fill?: string, line?: string, width?: number}} look its own picture, unless there is a fill
   */
  drawPiece(ctx, piece, pose, viewer, { fill, line, width = 1 }) {
    const path = this.path(piece);
    const sprite = !fill && this.#sprites.get(`/api/${this.route(`pieces/${piece.number}/picture`)}`, viewer);
    ctx.save();
    ctx.transform(...pose);
    if (fill) {
      ctx.fillStyle = fill;
      ctx.fill(path);
    } else if (sprite) {
      ctx.save();
      ctx.clip(path);
      ctx.transform(...piece.picture);
      ctx.drawImage(sprite, 0, 0);
      ctx.restore();
    }
    if (line) stroke(ctx, path, line, width);
    ctx.restore();
  }
}

/**
 * Returns a piece as its scan shows it. One that lies the other way up is otherwise described as if it were turned over.
 * @param {Piece} piece
 * @returns {Piece}
 */
export function asItLies(piece) {
  const { flip, outline, corners, label, picture } = piece;
  if (!flip) return piece;
  const flipped = (/** @type {Point} */ point) => apply(flip, point);
  return { ...piece, outline: outline.map(flipped), corners: corners.map(flipped), label: flipped(label), picture: compose(picture, flip) };
}

/**
 * Whether a point of its scan is on a piece, and not in one of its gaps.
 * @param {Piece} piece
 * @param {Point} at
 * @param {Pose} [pose] from its scan to where the point is given
 */
export function covers({ outline, gaps = [] }, at, pose = [1, 0, 0, 1, 0, 0]) {
  const round = (/** @type {Point[]} */ loop) => contains(loop.map((point) => apply(pose, point)), at);
  return round(outline) && !gaps.some(round);
}
