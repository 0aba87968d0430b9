// The ways a picture gets in: chosen, dropped, pasted, or taken with a camera.

import { send } from "./api.js";
import { h, icon } from "./dom.js";
import { button } from "./ui.js";

/** @import {ButtonOptions} from "./ui.js" */
/** @import {Child} from "./dom.js" */

export const pictureTypes = "image/*,.avif,.heic,.heif,.tif,.tiff,.pdf";

/**
 * A button that opens the file chooser or, with capture, a phone's own camera.
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 * @param {ButtonOptions & {accept?: string, multiple?: boolean, capture?: string}} options
 */
export function fileButton(label, take, { accept = pictureTypes, multiple, capture, ...look }) {
  const input = h("input", { type: "file", hidden: true, accept, multiple, capture });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) take(files);
  };
  return h("span.contents", button(label, () => input.click(), look), input);
}

/**
 * Live video where the browser allows it, which is on localhost and HTTPS, and otherwise the take-a-photo input.
 * @param {(files: File[]) => unknown} take
 * @param {() => unknown} [live]
 */
export function cameraButton(take, live) {
  if (live && navigator.mediaDevices) return button("Use the camera", live, { id: "camera", icon: "camera" });
  return matchMedia("(pointer: coarse)").matches && fileButton("Take a photo", take, { accept: "image/*", capture: "environment", icon: "camera" });
}

/** What a folder may hold besides pictures: hidden files, the system's own, and puzzler's results. */
const passedOver = /^\.|^(thumbs\.db|desktop\.ini|__macosx|truth\.json)$|-solved$/i;

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>} the file, or all those in the folder. One from a subfolder has that in its name, which keeps the order
 */
async function filesOf(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    const subfolders = entry.fullPath.split("/").slice(2, -1);
    return [subfolders.length ? new File([file], [...subfolders, file.name].join(" - "), { type: file.type }) : file];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const inner of batch) if (!passedOver.test(inner.name)) files.push(...(await filesOf(inner)));
  }
}

/**
 * Takes what is dropped or pasted anywhere on the page, until it is left.
 * @param {AbortSignal} signal
 * @param {(files: File[], folder?: string) => unknown} take
 * @param {(text: string) => unknown} [takeText]
 */
export function acceptDrops(signal, take, takeText) {
  const mark = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => mark(Boolean(event.dataTransfer?.types.includes("Files"))), { signal });
  addEventListener("dragleave", () => mark(false), { signal });
  addEventListener("drop", async ({ dataTransfer }) => {
    mark(false);
    const entries = [...(dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const folder = entries.find((entry) => entry.isDirectory)?.name;
    const files = folder ? (await Promise.all(entries.map(filesOf))).flat() : [...(dataTransfer?.files ?? [])];
    if (files.length) await take(files, folder);
    else if (folder) throw new Error(`There are no files in ${folder}`);
  }, { signal });
  addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData?.getData("text");
    if (clipboardData?.files.length) take([...clipboardData.files]);
    else if (text && !(target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])"))) takeText?.(text);
  }, { signal });
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {...Child} buttons
 */
export function dropZone(title, advice, ...buttons) {
  return h("section.dropzone", icon("upload"), h("h2", title), h("p.muted", advice), h("div.row", buttons));
}

/**
 * @param {"sudoku" | "set"} name
 * @param {AbortSignal} signal
 */
export async function examplePhoto(name, signal) {
  const response = await send("GET", `examples/${name}`, undefined, signal);
  return new File([await response.blob()], "example.jpg", { type: "image/jpeg" });
}
