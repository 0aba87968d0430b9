// A table of cards, given away in three steps: how many SETs, one card of one, and all of them.

import { call } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { contains, ink, label, middle, pathOf, spotlight, stroke } from "../lib/paint.js";
import { button, note } from "../lib/ui.js";
import { Viewer } from "../lib/viewer.js";
import { cardFace, cardInPhoto, editCard, wordsOf } from "./card.js";

/** @import {Photo, Point, Table} from "../types.js" */
/** @typedef {"count" | "hint" | "all"} Step */

/** A card that a correction added lies nowhere. @param {Point[]} corners */
const liesInPhoto = (corners) => corners.flat().some((v) => v !== 0);

/**
 * @param {Table} table
 * @param {Photo} photo
 * @param {HTMLImageElement} image
 * @param {AbortSignal} signal
 */
export function tableView(table, photo, image, signal) {
  /** @type {Step} */
  let step = "count";
  let chosenSet = 0;
  /** @type {{table: Table, index: number, change: string}[]} as it was before each correction */
  const earlier = [];
  const whole = { x: 0, y: 0, width: photo.width, height: photo.height };
  const panel = h("section.panel.stack");
  const outlines = () => [...table.cards.map((card) => card.corners), ...table.unread];
  const lit = () => (table.hint === undefined ? [] : { count: [], hint: [table.hint], all: table.sets[chosenSet] }[step]);

  const viewer = new Viewer({
    label: "The photo, with each card outlined",
    signal,
    draw(ctx) {
      const all = outlines();
      ctx.drawImage(image, 0, 0, photo.width, photo.height);
      if (lit().length) spotlight(ctx, whole, lit().map((i) => pathOf(all[i])));
      all.forEach((corners, i) => {
        if (!liesInPhoto(corners)) return;
        const [sure, on] = [table.cards[i]?.sure, lit().includes(i)];
        stroke(ctx, pathOf(corners), on ? ink.right : sure ? "#ffffff66" : ink.doubt, on ? 4 : sure ? 1.5 : 3);
        label(ctx, sure ? i + 1 : `${i + 1}?`, middle([corners[0], corners[0], corners[0], corners[0], middle(corners)]), sure ? ink.plate : ink.doubt, 12);
      });
    },
    tap(at) {
      const index = outlines().findIndex((corners) => contains(corners, at));
      if (index >= 0) edit(index);
    },
  });

  /** @param {number} index through the cards, then the unread things, then one more to add a card */
  function edit(index) {
    const adding = index === outlines().length;
    const card = table.cards[index] ?? { doubt: adding ? undefined : "it looks like a card, but could not be read" };
    const corners = outlines()[index];
    const seen = corners && liesInPhoto(corners) ? cardInPhoto(corners, photo, image) : undefined;
    const box = editCard(adding ? "Add a missed card" : `Card ${index + 1}`, { ...card, removable: !adding, seen }, async (name) => {
      const corrected = await call("POST", "set/correct", { table, card: index, name }, signal);
      earlier.push({ table, index, change: `${name === "none" ? "removing" : adding ? "adding" : "correcting"} card ${index + 1}` });
      show(corrected);
    });
    // The button that opened the dialog has been drawn anew, so the browser cannot return to it.
    box.addEventListener("close", () => focusCard(index));
  }

  /** @param {number} index */
  function focusCard(index) {
    (document.getElementById(`card-${Math.min(index, outlines().length - 1)}`) ?? document.getElementById("add"))?.focus({ preventScroll: true });
  }

  /** @param {Table} next */
  function show(next) {
    [table, chosenSet] = [next, 0];
    render();
  }

  function undo() {
    const last = earlier.pop();
    if (!last) return;
    show(last.table);
    if (!earlier.length) focusCard(last.index);
  }

  /** @param {Step} next */
  function goTo(next, set = 0) {
    [step, chosenSet] = [next, set];
    render();
  }

  function headline() {
    const sets = table.sets.length;
    const among = `among ${count(table.cards.length, "card")}${table.certain ? (sets ? "" : ", for certain") : ", as they were read"}`;
    return h("div.headline", { id: "verdict", role: "status" }, h("strong", sets ? count(sets, "SET") : "No SET"), " ", h("span.muted", among));
  }

  /**
   * @param {number[]} set
   * @param {number} n
   */
  function setRow(set, n) {
    return h("button.set", { type: "button", id: `set-${n}`, "aria-pressed": String(n === chosenSet), onclick: () => goTo("all", n) },
      h("span.muted", n + 1), set.map((i) => cardFace(table.cards[i].name)));
  }

  /** @param {number} index */
  function cardButton(index) {
    const card = table.cards[index];
    const spoken = `Card ${index + 1}: ${card ? wordsOf(card.name) : "unread"}${card?.sure ? "" : ", doubtful"}`;
    return h("button.card", { type: "button", id: `card-${index}`, "aria-label": spoken, "data-doubt": !card?.sure, onclick: () => edit(index) },
      card ? cardFace(card.name) : h("span.card-face", "?"), h("small", index + 1));
  }

  function render() {
    const { hint } = table;
    const doubts = table.unread.length + table.cards.filter((card) => !card.sure).length;
    fill(panel,
      headline(),
      !table.certain && note("warn", doubts ? `Check the ${count(doubts, "card")} marked in orange: the answer may change.` : "Some cards may have been missed."),
      hint !== undefined && [
        h("div.row.even",
          button("Give a hint", () => goTo(step === "hint" ? "count" : "hint"), { id: "hint", key: "h", icon: "bulb", pressed: step === "hint" }),
          button("Show all", () => goTo(step === "all" ? "count" : "all"), { id: "all", key: "a", pressed: step === "all" })),
        step === "hint" && h("div.hint", { role: "status" }, cardFace(table.cards[hint].name), h("p", `Start from card ${hint + 1}: `, h("strong", wordsOf(table.cards[hint].name)))),
        step === "all" && h("div.sets", table.sets.map(setRow)),
      ],
      h("div.row.spread", h("h2", "Cards as read"), earlier.length > 0 && button(`Undo ${earlier.at(-1)?.change}`, undo, { id: "undo", key: "u", icon: "undo", single: true })),
      h("p.muted.small", "Tap a card, here or in the photo, to correct it."),
      h("div.cards", outlines().map((_, index) => cardButton(index))),
      button("Add a missed card", () => edit(outlines().length), { id: "add", icon: "plus", kind: "quiet" }),
    );
    viewer.redraw();
  }

  viewer.fit(whole);
  render();
  return h("div.split", viewer.element, panel);
}
