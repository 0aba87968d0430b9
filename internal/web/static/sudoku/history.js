// The board and those before it, kept for as long as the tab is open.

/** @import {State} from "./types.js" */

const key = "sudoku-boards";
const version = 1;
const mostStates = 200;

/** @typedef {{version: number, open: boolean, photos: State["photo"][], states: (Omit<State, "photo"> & {photo: number})[]}} Saved */

class History {
  /** @type {State[]} the last is the present */
  #states = [];
  /** Whether the page shows the board, and not the invitation. */
  open = false;

  constructor() {
    try {
      /** @type {Saved | null} */
      const saved = JSON.parse(sessionStorage.getItem(key) ?? "null");
      if (saved?.version !== version) return;
      this.#states = saved.states.map((state) => ({ ...state, photo: saved.photos[state.photo] }));
      this.open = saved.open;
    } catch {
      // What cannot be read is as good as nothing saved.
    }
  }

  get now() {
    return this.#states[this.#states.length - 1];
  }

  get length() {
    return this.#states.length;
  }

  /** Makes a change that can be undone. @param {State} state */
  push(state) {
    this.#states = [...this.#states.slice(-mostStates), state];
  }

  /** Makes a change that undo passes over. @param {Partial<State>} change */
  amend(change) {
    this.#states.splice(-1, 1, { ...this.now, ...change });
  }

  undo() {
    if (this.length > 1) this.#states.pop();
  }

  /** Stores as much as there is room for: older states go first, then the photo. */
  save() {
    for (const [count, withPhotos] of /** @type {const} */ ([[30, true], [3, true], [1, true], [1, false]])) {
      const kept = this.#states.slice(-count);
      const photos = withPhotos ? [...new Set(kept.flatMap((state) => state.photo ?? []))] : [];
      const states = kept.map((state) => ({ ...state, photo: state.photo ? photos.indexOf(state.photo) : -1 }));
      try {
        sessionStorage.setItem(key, JSON.stringify({ version, open: this.open, photos, states }));
        return;
      } catch {
        continue;
      }
    }
  }
}

export const boards = new History();

addEventListener("pagehide", () => boards.save());
// A phone may discard a hidden tab without that event.
document.addEventListener("visibilitychange", () => document.hidden && boards.save());
