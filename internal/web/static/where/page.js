// "Where does it go?" with only the box: its picture is asked for once, and kept.

import { call, checkSize, loadImage, send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { acceptDrops, cameraButton, dropZone, fileButton } from "../lib/intake.js";
import { button, heading, isAbort, note, waiting, wording } from "../lib/ui.js";
import { Finder } from "./finder.js";
import { Shutter } from "./shutter.js";

/** @import {Photo, Visit} from "../types.js" */

/** @param {Visit} visit */
export async function show(visit) {
  const body = h("div.body");
  const change = button("Another box", () => invite(), { id: "change-box", kind: "quiet" });
  let step = new AbortController();
  /** @type {Photo | null} */
  let kept = null;
  visit.signal.addEventListener("abort", () => step.abort());
  fill(visit.root, heading("Where does it go?", "Photograph a piece, and see its place on the box.", change), body);

  /** @param {(signal: AbortSignal) => Promise<unknown>} task replaces whatever the page was doing */
  async function begin(task) {
    step.abort();
    const { signal } = (step = new AbortController());
    change.hidden = true;
    fill(body, waiting("Reading the box…"));
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted && !isAbort(error)) invite(error);
    }
  }

  /**
   * @param {Photo} box
   * @param {AbortSignal} signal
   */
  async function open(box, signal) {
    kept = box;
    const picture = { image: await loadImage(box.url), width: box.width, height: box.height };
    const finder = new Finder(visit.app, signal, "where", async () => picture, "Lay it face up on a plain surface of another colour.");
    change.hidden = false;
    fill(body, finder.element);
    await finder.start();
    return finder;
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   */
  async function keep(file, signal) {
    checkSize(file, visit.app.limits.photo);
    return open(await call("PUT", `where/box?name=${encodeURIComponent(file.name)}`, file, signal), signal);
  }

  /** @param {AbortSignal} signal */
  async function example(signal) {
    const [box, pieces] = await Promise.all(["box", "pieces"].map(async (name) => new File([await (await send("GET", `where/examples/${name}`, undefined, signal)).blob()], "example.jpg")));
    await (await keep(box, signal)).read(pieces);
  }

  /** @param {File[]} files */
  const take = ([file]) => begin((signal) => keep(file, signal));

  /** @param {AbortSignal} signal */
  async function watch(signal) {
    const shutter = await Shutter.open(signal, (file) => take([file]));
    fill(body, shutter.element, h("div.thumb-bar", button("Take the box's picture", () => shutter.snap(), { id: "snap", icon: "camera", kind: "primary large" })));
  }

  /** @param {unknown} [error] */
  function invite(error) {
    step.abort();
    step = new AbortController();
    change.hidden = true;
    const earlier = kept;
    acceptDrops(step.signal, take);
    fill(body, error !== undefined && note("bad", wording(error)),
      dropZone("First, the box", "Photograph the picture on the lid, as large and sharp as you can. It is kept for next time.",
        cameraButton(take, () => begin(watch)), fileButton("Choose a file", take, { kind: "primary", icon: "upload" }),
        earlier ? button("Keep the last box", () => begin((signal) => open(earlier, signal)), { id: "keep-box", icon: "undo" })
          : button("Try an example", () => begin(example), { id: "example", icon: "spark" })));
  }

  await begin(async (signal) => {
    const box = await call("GET", "where/box", undefined, signal);
    return box ? open(box, signal) : invite();
  });
}
