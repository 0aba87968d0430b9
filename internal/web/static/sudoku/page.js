import { call, checkSize } from "../lib/api.js";
import { jpegOf, openCamera, snapshot } from "../lib/camera.js";
import { count, fill, h, svg } from "../lib/dom.js";
import { pictureTypes } from "../lib/intake.js";
import { Reader } from "../lib/reader.js";
import { button, note, report, sentence } from "../lib/ui.js";
import { answerView, spoilerSwitch } from "./answer.js";
import { boards } from "./history.js";
import { borderOf } from "./overlay.js";
import { sheetOf, unhinted, wrongCells } from "./sheet.js";

/** @import {Photo, Visit} from "../types.js" */
/** @import {Board} from "./types.js" */

/** @typedef {{photo?: Photo, boards: Board[], problems?: string[]}} Reply */

/** Says what in a list could not be read. @param {string[]} problems */
function problemsNote(problems) {
  const most = 3;
  return note("warn", problems.slice(0, most).map((problem) => h("p", sentence(problem))), problems.length > most && `And ${count(problems.length - most, "other")}.`);
}

/** @param {Visit} visit */
export function show(visit) {
  const hintOnly = visit.app.session?.hint;
  const wasOpen = boards.open;

  /**
   * @param {Reply} reply
   * @param {AbortSignal} signal
   */
  async function present({ photo, boards: read, problems }, signal) {
    const [first] = read;
    boards.push({ sheets: read.map(sheetOf), current: 0, chosen: first.doubtful[0] ?? wrongCells(first)[0] ?? 0, typed: !photo && !/\d/.test(first.grid), photo });
    return h("div.contents", problems && problemsNote(problems), await view(signal));
  }

  /** @param {AbortSignal} signal */
  function view(signal) {
    boards.open = true;
    return answerView(signal, hintOnly, reopen);
  }

  function reopen() {
    return reader.begin("Opening…", async (signal) => {
      const element = await view(signal);
      if (!signal.aborted) fill(reader.body, element);
    });
  }

  /** The board stays until something else has been read, so a stray paste costs nothing. */
  class SudokuReader extends Reader {
    /** @override @param {unknown} [error] */
    invite(error) {
      boards.open = false;
      super.invite(error);
    }

    /** @override @param {File} file */
    read(file) {
      const overBoard = boards.open;
      return this.begin("Reading…", async (signal) => {
        try {
          checkSize(file, visit.app.limits.photo);
          const element = await present(await call("POST", `sudoku?${unhinted}&name=${encodeURIComponent(file.name)}`, file, signal), signal);
          if (!signal.aborted) fill(this.body, element);
        } catch (error) {
          if (!overBoard || signal.aborted) throw error;
          report(error);
          await reopen();
        }
      });
    }
  }

  /** @param {string} text */
  const readText = (text) => reader.read(new File([text], "the text"));

  let draft = "";
  function textField() {
    /** @type {HTMLTextAreaElement} */
    const field = h("textarea", {
      id: "text", rows: 2, placeholder: "53..7....6..195...", "aria-label": "A puzzle as text, or a link to one",
      spellcheck: "false", autocapitalize: "off", oninput: () => (draft = field.value),
    }, draft);
    return h("div.sudoku-text", field, button("Read", () => readText(field.value), { id: "read" }));
  }

  /** @type {Reader} */
  const reader = new SudokuReader(visit, {
    name: "sudoku",
    title: "Sudoku",
    about: "Read a printed or half-finished puzzle, then take a hint or the whole solution.",
    invitation: "Drop or paste a sudoku",
    advice: "A photo, a screenshot, a PDF or text. Show the whole grid.",
    accept: `${pictureTypes},.txt,.csv,.sdk,.sdm,.sdx,.ss,.opensudoku`,
    extra: () => [
      button("Type one in", () => readText(".".repeat(81)), { id: "type" }),
      boards.length > 0 && button("Back to the board", reopen, { id: "resume", icon: "back" }),
      textField(),
      !hintOnly && spoilerSwitch(),
    ],
    present,
    async live(signal) {
      const { board, frame } = await watch(reader.body, signal);
      const photo = { url: frame.toDataURL("image/jpeg"), width: frame.width, height: frame.height };
      fill(reader.body, await present({ photo, boards: [board] }, signal));
    },
  });

  if (visit.path[0] === "camera") reader.watch();
  else if (wasOpen) reopen();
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
    const route = `sudoku/camera/${crypto.randomUUID()}?${unhinted}`;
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
