// What the outline review and the corner editor share.

import { addressOf } from "./puzzle.js";

/** @import {Piece, Visit} from "../types.js" */

/** @type {Record<string, string>} */
const faults = {
  clipped: "cut off by the edge of the scan",
  faint: "partly lost in the background",
  "not-four-sided": "not four-sided",
  "poor-corners": "corners far from a rectangle",
};

/** @param {Piece} piece */
export function faultsOf(piece) {
  return (piece.faults ?? []).map((fault) => faults[fault] ?? fault).join("; ");
}

/**
 * Says what follows the last item of a review: the next page that the command asked for, its end, or the solution.
 * @param {Visit} visit
 * @param {string} project
 * @param {string} tab
 * @returns {[label: string, action: () => unknown]}
 */
export function onward({ app: { session }, finish }, project, tab) {
  const asked = session?.pages ?? [];
  const next = asked.includes(tab) ? asked[asked.indexOf(tab) + 1] : (asked[0] ?? "solution");
  return next ? [`On to the ${next}`, () => (location.hash = addressOf(project, next))] : ["Finish", finish];
}
