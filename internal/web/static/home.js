import { fill, h, icon, svg } from "./lib/dom.js";
import { cardFace } from "./set/card.js";

/** @import {Visit} from "./types.js" */

const tab = "h17c5 0 1-5 1-9a8 7 0 0 1 16 0c0 4-4 9 1 9h17";
const hole = "h17c5 0 1 5 1 9a8 7 0 0 0 16 0c0-4-4-9 1-9h17";
const pieceSide = 52;

/** @param {...SVGElement} shapes */
const drawing = (...shapes) => svg("svg", { viewBox: "0 0 240 150", "aria-hidden": "true" }, shapes);

const piece = "M0 0h52v17c0 5 5 1 9 1a7 8 0 0 1 0 16c-4 0-9-4-9 1v17H35c-5 0-1 5-1 9a8 7 0 0 1-16 0c0-4 4-9-1-9H0V35c0-5 5-1 9-1a7 8 0 0 0 0-16c-4 0-9 4-9-1z";

function jigsawArt() {
  const places = [["translate(34 42)", "#0f766e"], ["translate(87 42)", "#2dbfa8"], ["translate(160 30) rotate(14)", "#f5a623"]];
  return drawing(...places.map(([transform, fill]) => svg("path", { d: piece, transform, fill })));
}

function whereArt() {
  return drawing(
    svg("rect", { class: "paper", x: 24, y: 28, width: 128, height: 94, rx: 6 }), svg("path", { d: "M25 112l34-46 24 28 18-16 50 34v9H25z", fill: "#2dbfa8" }),
    svg("circle", { cx: 112, cy: 56, r: 17, fill: "none", stroke: "#f5a623", "stroke-width": 4 }), svg("path", { d: piece, transform: "translate(172 44) rotate(14) scale(0.9)", fill: "#f5a623" }));
}

function sudokuArt() {
  const digits = [..."538672194"].map((digit, i) =>
    svg("text", { x: 84 + 36 * (i % 3), y: 47 + 36 * Math.floor(i / 3), class: [2, 4, 5, 6].includes(i) ? "found" : "" }, digit));
  return drawing(svg("rect", { class: "paper", x: 66, y: 21, width: 108, height: 108, rx: 6 }), svg("path", { class: "rule", d: "M102 21v108M138 21v108M66 57h108M66 93h108" }), ...digits);
}

function cutArt() {
  const line = (/** @type {string} */ transform, /** @type {string[]} */ ...sides) => svg("path", { class: "cut", transform, d: `M0 0${sides.join("")}` });
  return drawing(
    svg("rect", { class: "paper", x: 42, y: 23, width: 3 * pieceSide, height: 2 * pieceSide, rx: 6 }),
    line("translate(42 75)", tab, hole, tab), line("translate(94 23) rotate(90)", hole, tab), line("translate(146 23) rotate(90)", hole, tab));
}

/** @param {Visit} visit */
export function show({ root }) {
  /** @type {[string, string, string, Element][]} */
  const tiles = [
    ["jigsaw", "Solve a jigsaw", "Photograph or scan the pieces and see where each one goes, or be guided fit by fit.", jigsawArt()],
    ["where", "Where does it go?", "Photograph the box and one piece. Get a gentle hint, or its very place.", whereArt()],
    ["sudoku", "Solve a sudoku", "Point the camera at it. Take one hint, find your mistake, or see it all.", sudokuArt()],
    ["set", "Find a SET", "Learn how many are on the table, then get a hint, then see them.", h("div.fan", { "aria-hidden": "true" }, ["1-red-solid-squiggle", "2-green-striped-diamond", "3-purple-open-oval"].map(cardFace))],
    ["generate", "Make a jigsaw", "Turn a picture into files for a laser cutter or a 3D printer.", cutArt()],
  ];
  fill(root,
    h("header.hero", h("h1", "Show it a puzzle."), h("p.muted", "Puzzler reads scans, photos and your camera, and says when it is unsure. Your pictures never go to the internet.")),
    h("div.tiles", tiles.map(([page, title, about, art]) => h("a.tile", { href: `#/${page}` }, h("div.art", art), h("div", h("h2", title, icon("next")), h("p.muted", about))))));
}
