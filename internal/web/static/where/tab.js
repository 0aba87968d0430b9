// "Where does it go?" in a solved jigsaw.

import { call, loadImage } from "../lib/api.js";
import { fill } from "../lib/dom.js";
import { withProgress } from "../jigsaw/progress.js";
import { routeOf } from "../jigsaw/puzzle.js";
import { Finder } from "./finder.js";

/** @import {Puzzle} from "../jigsaw/puzzle.js" */
/** @import {Visit} from "../types.js" */

/**
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 */
export async function showWhere({ root, app, signal }, puzzle) {
  await withProgress(root, routeOf(puzzle.name), "Solving…", call("GET", puzzle.route("solution"), undefined, signal));
  /** @type {Map<boolean, HTMLImageElement>} */
  const faces = new Map();
  const drawn = String(Date.now()); // answers may have changed the picture since a browser last kept it
  const pictureOf = async (/** @type {boolean} */ mirror) => {
    const image = faces.get(mirror) ?? (await loadImage(`/api/${puzzle.route("solution/jpg", { mirror: String(mirror), drawn })}`));
    faces.set(mirror, image);
    return { image, width: image.width, height: image.height };
  };
  const finder = new Finder(app, signal, puzzle.route("where"), pictureOf, "Lay it either way up on a plain surface of another colour.");
  fill(root, finder.element);
  await finder.start();
}
