// Where the picture lies on the puzzle, and the areas to keep whole. Both are kept in the form.

import { distance } from "../lib/paint.js";
import { areasOf, setField, valueOf } from "./form.js";

/** @import {Drag} from "../lib/viewer.js" */
/** @import {Box, Point} from "../types.js" */

/** @typedef {{width: number, height: number}} Extent */
/** @typedef {{centre: Point, radius: number, text?: string}} Area in mm */

export class Framing {
  /** @type {Extent} the puzzle's, in mm */
  size = { width: 1, height: 1 };
  /** @type {Extent | undefined} the picture's, in pixels */
  pixels;
  /** Whether a drag draws an area, rather than moving the picture. */
  marking = false;
  /** Whether the picture is being moved. */
  moving = false;
  /** @type {Area | undefined} */
  #drawing;
  #form;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
  }

  /**
   * Returns where the whole picture lies, in mm, as the server will place it.
   * @returns {Box | undefined}
   */
  get picture() {
    if (!this.pixels) return undefined;
    const scale = Number(valueOf(this.#form, "zoom")) * Math.max(this.size.width / this.pixels.width, this.size.height / this.pixels.height);
    const [width, height] = [scale * this.pixels.width, scale * this.pixels.height];
    const focus = (valueOf(this.#form, "focus") || "50,50").split(",").map((share) => Number(share) / 100);
    const start = (/** @type {number} */ room, /** @type {number} */ length, /** @type {number} */ share) => Math.min(Math.max(room / 2 - share * length, room - length), 0);
    return { x: start(this.size.width, width, focus[0]), y: start(this.size.height, height, focus[1]), width, height };
  }

  /** Where the picture lies, if it has a millimetre of room to move. */
  get #movable() {
    const place = this.picture;
    return place && place.width + place.height >= this.size.width + this.size.height + 1 ? place : undefined;
  }

  /** @returns {Area[]} */
  get areas() {
    const [picture, pixels] = [this.picture, this.pixels];
    const areas = areasOf(this.#form).map((text) => {
      const [x, y, radius] = text.replaceAll("px", "").split(",").map(Number);
      const { x: left, y: top, width } = text.includes("px") && picture ? picture : { x: 0, y: 0, width: 0 };
      const scale = width && pixels ? width / pixels.width : 1;
      return /** @type {Area} */ ({ centre: [left + x * scale, top + y * scale], radius: radius * scale, text });
    });
    return this.#drawing ? [...areas, this.#drawing] : areas;
  }

  /**
   * @param {Point} at
   * @returns {Drag | undefined}
   */
  grab(at) {
    if (this.marking) return this.#mark(at);
    const from = this.#movable;
    if (!from) return undefined;
    return {
      move: (to) => {
        this.moving = true;
        this.#place(from, to[0] - at[0], to[1] - at[1]);
      },
      drop: () => {
        this.moving = false;
        this.#form.dispatchEvent(new Event("input"));
      },
    };
  }

  /**
   * Moves the picture by an arrow key, if it has room to move.
   * @param {number} dx
   * @param {number} dy
   */
  nudge(dx, dy) {
    const [from, step] = [this.#movable, this.size.width / 100];
    if (!from) return false;
    this.#place(from, dx * step, dy * step);
    return true;
  }

  /**
   * @param {Box} from
   * @param {number} dx mm
   * @param {number} dy
   */
  #place(from, dx, dy) {
    const share = (/** @type {number} */ room, /** @type {number} */ length, /** @type {number} */ start) => (100 * (room / 2 - Math.min(Math.max(start, room - length), 0))) / length;
    setField(this.#form, "focus", [share(this.size.width, from.width, from.x + dx), share(this.size.height, from.height, from.y + dy)].map((n) => Number(n.toFixed(2))).join(","));
  }

  /**
   * A drag draws an area from its centre. A tap removes the area under it, or else adds a small one.
   * @param {Point} centre
   * @returns {Drag}
   */
  #mark(centre) {
    const short = Math.min(this.size.width, this.size.height);
    const area = { centre, radius: 0 };
    return {
      move: (to) => {
        area.radius = Math.min(distance(centre, to), 0.45 * short);
        this.#drawing = area;
      },
      drop: () => {
        this.#drawing = undefined;
        const tapped = area.radius < short / 50;
        const kept = this.areas.filter((other) => !tapped || !(distance(other.centre, centre) < other.radius)).map(({ text }) => text);
        if (kept.length === this.areas.length) kept.push(this.#written({ centre, radius: tapped ? short / 10 : area.radius }));
        setField(this.#form, "keep-whole", kept.join(" "));
      },
    };
  }

  /**
   * An area on a picture is written in its pixels, and so follows it.
   * @param {Area} area
   */
  #written({ centre: [x, y], radius }) {
    const [picture, pixels] = [this.picture, this.pixels];
    if (!picture || !pixels) return [x, y, radius].map(Math.round).join(",");
    return `${[x - picture.x, y - picture.y, radius].map((mm) => Math.round((mm * pixels.width) / picture.width)).join(",")}px`;
  }
}
