// Cards as drawings and words, and the dialog that corrects one.

import { fill, h, svg } from "../lib/dom.js";
import { distance } from "../lib/paint.js";
import { button, choice, dialog, note, sentence } from "../lib/ui.js";

/** @import {Photo, Point} from "../types.js" */

/** @type {Record<string, string>} */
const colours = { red: "#d92d20", green: "#12914b", purple: "#6c35b5" };
/** @type {Record<string, string>} */
const shapes = {
  diamond: "M0-22L10 0 0 22-10 0z",
  oval: "M-9-12a9 9 0 0 1 18 0v24a9 9 0 0 1-18 0z",
  squiggle: "M-9-19C-4-25 9-20 9-9 9-2 4 3 7 11c2 5 5 8 1 10C1 24-9 19-9 9-9 2-4-3-6-10c-1-4-5-6-3-9z",
};
const features = { Number: ["1", "2", "3"], Colour: Object.keys(colours), Shading: ["solid", "striped", "open"], Shape: Object.keys(shapes) };

let patterns = 0;

/** @param {string} name such as "2-red-striped-oval" */
export function wordsOf(name) {
  return name.replaceAll("-", " ") + (name.startsWith("1") ? "" : "s");
}

/** @param {string} name */
export function cardFace(name) {
  const [number, colour, shading, shape] = name.split("-");
  const [stroke, id] = [colours[colour], `stripes-${patterns++}`];
  const paint = { solid: stroke, striped: `url(#${id})` }[shading] ?? "none";
  const symbols = Array.from({ length: Number(number) }, (_, i) =>
    svg("path", { d: shapes[shape], transform: `translate(${48 + 26 * (i - (Number(number) - 1) / 2)} 31)`, fill: paint, stroke, "stroke-width": 2 }));
  return svg("svg", { class: "card-face", viewBox: "0 0 96 62", role: "img", "aria-label": wordsOf(name) },
    svg("pattern", { id, width: 4, height: 4, patternUnits: "userSpaceOnUse" }, svg("rect", { width: 4, height: 1.3, fill: stroke })), symbols);
}

/**
 * Cuts a card out of the photo, and lays it on its side like the drawn one.
 * @param {Point[]} corners
 * @param {Photo} photo
 * @param {HTMLImageElement} image
 */
export function cardInPhoto(corners, photo, image) {
  const [width, height, margin] = [384, 248, 0.06];
  const canvas = h("canvas.card-face", { width, height, role: "img", "aria-label": "This card in the photo" });
  const [a, b, , d] = distance(corners[0], corners[1]) >= distance(corners[1], corners[2]) ? corners : [corners[3], ...corners];
  const toPhoto = new DOMMatrix([b[0] - a[0], b[1] - a[1], d[0] - a[0], d[1] - a[1], ...a]);
  const ctx = canvas.getContext("2d");
  ctx?.setTransform(new DOMMatrix().scale(width, height).translate(margin, margin).scale(1 - 2 * margin).multiply(toPhoto.inverse()));
  ctx?.drawImage(image, 0, 0, photo.width, photo.height);
  return canvas;
}

/**
 * @param {string} title
 * @param {{name?: string, doubt?: string, removable: boolean, seen?: HTMLElement}} card seen is its part of the photo
 * @param {(name: string) => Promise<void>} save is given "none" for a thing that is no card
 */
export function editCard(title, { name = "1-red-solid-diamond", doubt, removable, seen }, save) {
  const preview = h("div", cardFace(name));
  const named = () => [...new FormData(form).values()].join("-");
  const choices = Object.entries(features).map(([feature, values], i) => choice(feature, feature, values.map((value) => [value, value]), name.split("-")[i]));
  /** @type {HTMLFormElement} */
  const form = h("form.stack", { onchange: () => fill(preview, cardFace(named())), onsubmit: (/** @type {Event} */ event) => event.preventDefault() }, choices);
  const say = (/** @type {string} */ answer) => save(answer).finally(() => box.close());
  const box = dialog(title, doubt && note("warn", sentence(doubt)), h("div.card-preview", seen, preview), form, h("div.row.end",
    removable && button("Not a card", () => say("none"), { id: "remove", kind: "quiet" }),
    button("This is the card", () => say(named()), { id: "save", kind: "primary" })));
  /** @type {HTMLElement | null} */ (form.querySelector(":checked"))?.focus();
  return box;
}
