import { call, loadImage } from "../lib/api.js";
import { jpegOf, openCamera, snapshot } from "../lib/camera.js";
import { fill, h, svg } from "../lib/dom.js";
import { pictureTypes } from "../lib/intake.js";
import { Reader } from "../lib/reader.js";
import { button } from "../lib/ui.js";
import { answerView, spoilerSwitch } from "./answer.js";
import { borderOf } from "./overlay.js";

/** @import {Board, Photo, Visit} from "../types.js" */

/** @param {Visit} visit */
export function show(visit) {
  const hintOnly = visit.app.session?.hint;
  /** @type {Reader} */
  const reader = new Reader(visit, {
    name: "sudoku",
    title: "Sudoku",
    about: "Read a printed or half-finished puzzle, then take a hint or the whole solution.",
    invitation: "Drop or paste a sudoku",
    advice: "A photo, a screenshot, a PDF or 81 characters of text. Show the whole grid.",
    accept: `${pictureTypes},.txt,.csv,.sdk,.sdm,.ss`,
    extra: () => [button("Type one in", typeIn, { id: "type" }), !hintOnly && spoilerSwitch()],
    async present(/** @type {{photo?: Photo, boards: Board[]}} */ { photo, boards }, signal) {
      return answerView(boards, photo && { ...photo, image: await loadImage(photo.url) }, signal, hintOnly);
    },
    async live(signal) {
      const { board, frame } = await watch(reader.body, signal);
      fill(reader.body, answerView([board], { width: frame.width, height: frame.height, image: frame }, signal, hintOnly));
    },
  });

  async function typeIn() {
    await reader.read(new File([".".repeat(81)], "the grid"));
    document.getElementById("cell-0")?.focus();
  }

  if (visit.path[0] === "camera") reader.watch();
}

/**
 * Sends the camera's frames, one at a time, until a valid board is steady. The camera is then switched off.
 * @param {HTMLElement} body
 * @param {AbortSignal} signal
 * @returns {Promise<{board: Board, frame: HTMLCanvasElement}>}
 */
async function watch(body, signal) {
  const leastInterval = 100; // ms, so that frames which agree are different frames
  const filming = new AbortController();
  signal.addEventListener("abort", () => filming.abort());
  try {
    const video = await openCamera(filming.signal);
    const border = svg("polygon");
    const overlay = svg("svg", border);
    const status = h("span", { role: "status" }, "Hold a sudoku up to the camera");
    const steadiness = h("progress", { max: 1, value: 0, "aria-label": "Steadiness" });
    fill(body, h("div.camera", video, overlay, h("div.caption", status, steadiness)));
    const route = `sudoku/camera/${crypto.randomUUID()}`;
    for (;;) {
      const [frame, pause] = [snapshot(video), new Promise((resolve) => setTimeout(resolve, leastInterval))];
      /** @type {{board: Board | null, agreement: number, steady: boolean}} */
      const { board, agreement, steady } = await call("POST", route, await jpegOf(frame, "frame.jpg"), signal);
      if (board && steady) return { board, frame };
      overlay.setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
      border.setAttribute("points", board ? borderOf(board).join(" ") : "");
      steadiness.value = agreement;
      const advice = !board ? "Hold a sudoku up to the camera" : agreement ? "Hold still…" : "Move closer, or into better light";
      if (status.textContent !== advice) status.textContent = advice;
      await pause;
    }
  } finally {
    filming.abort();
  }
}
