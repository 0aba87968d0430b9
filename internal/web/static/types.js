// The JSON of the routes, which docs/app.md describes.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number, number, number]} Pose An affine map, in the order that a canvas takes it. */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @typedef {{pages: string[], zoom: number, mirror: boolean, hint: boolean}} Session */
/** @typedef {{session: Session | null, projects: string, limits: {photo: number, scan: number}}} App */

/**
 * What a page is given.
 * @typedef {object} Visit
 * @property {HTMLElement} root the element to fill
 * @property {string[]} path the parts of the address after the page's own
 * @property {AbortSignal} signal fires when the person leaves
 * @property {App} app
 * @property {() => Promise<void>} finish ends the session of a command
 * @property {(task: () => Promise<void>) => void} beforeFinish names work that must be done first
 */

/** @typedef {{url: string, width: number, height: number}} Photo */

/** @typedef {{name: string, corners: Point[], sure: boolean, doubt?: string}} Card */
/** @typedef {{certain: boolean, cards: Card[], unread: Point[][], sets: number[][], hint?: number}} Table */

/** @typedef {{name: string, files: {name: string, bytes: number}[], progress: {stage: string, done: number, total: number} | null, uploading: boolean}} Project */
/** @typedef {{name: string, file: string, width: number, height: number, picture: Pose, repeats: {number: number, x: number, y: number}[], clumps: Point[]}} Scan Its `clumps` are heaps that could not be parted. */

/**
 * @typedef {object} Piece
 * @property {number} number
 * @property {number} scan
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {Point[]} outline
 * @property {boolean} [turned_over] it lies the other way up, so its outline is mirrored
 * @property {Pose} [flip] for such a piece, from its outline to how it lies, or back
 * @property {Point[][]} [gaps] the outlines of a clump's holes
 * @property {Point} label where to write its number
 * @property {boolean} [clump]
 * @property {boolean} [free_form] its corners and sides mean nothing
 * @property {Point[]} corners
 * @property {string[]} sides
 * @property {string[]} [faults]
 * @property {Pose} picture
 * @property {boolean} edited
 */

/** @typedef {{id: number, say: "not-a-piece" | "missed" | "area", scan: number, points: Point[]}} Correction */
/** @typedef {{revision: string, pieces: Piece[], scans: Scan[], corrections: Correction[], warnings: string[], unread: string[]}} Pieces */
/** @typedef {{arrow: string, words: string}} Turn */
/** @typedef {{group: number, row: number | null, col: number | null, angle: number}} Shown */
/** @typedef {{number: number, group: number | null, row: number | null, col: number | null, angle: number, sure: boolean, twin?: number, neighbours: number[], pose: Pose, turn: Turn, shown?: Shown}} Place */
/** @typedef {{status: string, summary: string, turn: number, places: Place[], holes: Point[], missing: boolean, width: number, height: number, piece_size: number}} Solution */
/** @typedef {{number: number, chance: number, placed: boolean, poses: [Pose, Pose]}} Candidate */
/** @typedef {{facing: string, kind: string, candidates: Candidate[]}} Side */
/** @typedef {{number: number, angle: number, turn: Turn, pose: Pose}} Asked */
/** @typedef {{id: number, words: string}} Step */
/** @typedef {{made: number, all: number, answers: number, focus: number, question: {id: string, sure: boolean, left: Asked, right: Asked} | null, last: Step | null, slips?: Step[], news?: string}} Guide */

export {};
