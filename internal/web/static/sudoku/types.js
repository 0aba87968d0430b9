/** @import {Photo} from "../types.js" */

/** @typedef {{cell: number, digit: number}} Mark */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} look
 * @property {string} text
 * @property {number[]} cells
 * @property {Mark[]} remove
 * @property {Mark[]} place
 * @property {Mark[]} [pattern]
 * @property {Mark[]} [contrast]
 * @property {{from: Mark, to: Mark, strong: boolean}[]} [links]
 */

/**
 * @typedef {object} Board
 * @property {"solved" | "ambiguous" | "unsolvable" | "unsupported"} status
 * @property {string} kind
 * @property {string} [error] why it is unsupported
 * @property {number} size cells a side
 * @property {string} regions a character a cell
 * @property {string} grid 81 characters, of which a small grid uses the first
 * @property {string} solution
 * @property {number[]} doubtful
 * @property {number[]} [conflicts]
 * @property {number[]} [mistakes]
 * @property {number[]} [suspects]
 * @property {number[]} entered
 * @property {number[]} [candidates] that it came with; bit d stands for the digit d
 * @property {number[]} remaining candidates
 * @property {{x: number, y: number}[][]} crossings
 */

/**
 * @typedef {object} Sheet a board, and what hints have done to it
 * @property {Board} board
 * @property {string} read its grid before any entry
 * @property {number[]} hinted cells
 * @property {Mark[]} removed candidates
 * @property {Step[]} steps what is left of the open hint
 * @property {number} shown how much of its first step, as a `degree`
 */

/**
 * @typedef {object} State what undo brings back. It is never changed once made
 * @property {Sheet[]} sheets
 * @property {number} current
 * @property {number} chosen cell
 * @property {boolean} typed it began as an empty grid
 * @property {Photo} [photo]
 */

export {};
