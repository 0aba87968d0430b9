import { Refusal, call, checkSize, loadImage, save, send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { acceptDrops, fileButton, pictureTypes } from "../lib/intake.js";
import { button, heading, isAbort, note, sentence, toggle } from "../lib/ui.js";
import { addressOf, restore } from "./address.js";
import { examplePicture } from "./example.js";
import { forget, keep, recall } from "./files.js";
import { areasOf, inPageWords, labelOf, markField, offer, refresh, setField, settingsForm, settingsOf, valueOf } from "./form.js";
import { Framing } from "./framing.js";
import { Preview } from "./preview.js";

/** @import {Photo, Visit} from "../types.js" */
/** @import {Kept} from "./files.js" */
/** @import {Reply, Size} from "./preview.js" */

const typingPause = 180; // ms before a change is previewed
const formats = { svg: "for most laser cutters", dxf: "for CAD and CNC", pdf: "at true size", stl: "for 3D printers", png: "a preview", json: "the outlines as data" };
const shapeTypes = `.svg,${pictureTypes}`;

const newSeed = () => String(Math.floor(Math.random() * 1e6));

/** @param {Size} size */
const inMillimetres = ({ width_mm: width, height_mm: height }) => `${Number(width.toFixed(1))} × ${Number(height.toFixed(1))} mm`;

/**
 * Returns the puzzle's figures, as its files have them.
 * @param {Reply} reply
 */
function describe({ summary, sheets, files }) {
  const boards = files.filter(({ kind }) => kind !== "print").map(({ size }) => size);
  const largest = inMillimetres({ width_mm: Math.max(...boards.map((size) => size.width_mm)), height_mm: Math.max(...boards.map((size) => size.height_mm)) });
  const differs = (sheets > 1 || largest !== inMillimetres(summary.size)) && (sheets > 1 ? `${sheets}, up to ${largest}` : largest);
  return Object.entries({
    Pieces: summary.pieces.toLocaleString("en"),
    Size: inMillimetres(summary.size),
    [sheets > 1 ? "Sheets" : "Sheet"]: differs,
    "Thinnest neck": `${summary.thinnest_neck_mm.toFixed(1)} mm`,
    "Cut length": `${(summary.cut_length_mm / 1000).toFixed(1)} m`,
  }).map(([name, value]) => value && h("div", h("dt", name), h("dd", value)));
}

/** @param {Visit} visit */
export async function show({ root, path, signal, app }) {
  /** @type {{picture?: Kept, outline?: Kept, figures: Kept[]}} */
  const files = { figures: [] };
  /** @type {string[]} */
  const earlierSeeds = [];
  let [previewing, loadingPicture] = [new AbortController(), new AbortController()];
  let [timer, outlineTurn] = [0, 0];
  let lostFiles = false;
  let ownHash = location.hash;

  const [pictureRow, messages, figures] = [h("div.row.source"), h("div.messages"), h("dl.figures", { id: "figures" })];
  const [outlineRow, figureRow] = [h("div.row.for-outline"), h("div.row")];
  const undo = button("Undo the shuffle", unshuffle, { id: "unshuffle", key: "u", icon: "undo", kind: "bare", disabled: true });
  const form = settingsForm(await call("GET", "generate/figures", undefined, signal), {
    outline: outlineRow,
    figures: figureRow,
    shuffle: h("div.shuffle", button("Shuffle", shuffle, { id: "shuffle", key: "s" }), undo),
    areas: toggle("Draw areas", (on) => (framing.marking = on), { id: "mark" }),
  });
  const framing = new Framing(form);
  const preview = new Preview(framing, signal);
  const sheetsToggle = toggle("Sheets", (on) => preview.showSheets(on), { id: "sheets" });
  const downloads = h("div.row", { role: "group", "aria-label": "Download" }, Object.entries(formats).map(([format, use], i) => {
    const element = button(format.toUpperCase(), () => download(format), { id: `download-${format}`, icon: i ? undefined : "download", kind: i ? "" : "primary" });
    element.title = `Download ${format.toUpperCase()}: ${use}`;
    return element;
  }));

  function address() {
    const roles = { "picture-file": [files.picture], "outline-file": [files.outline], "figure-file": files.figures };
    return addressOf(form, Object.entries(roles).flatMap(([role, all]) => all.flatMap((kept) => (kept ? [/** @type {[string, string]} */ ([role, kept.id])] : []))));
  }

  function writeAddress() {
    history.replaceState(null, "", address());
    ownHash = location.hash;
  }

  function shuffle() {
    earlierSeeds.push(valueOf(form, "seed"));
    writeAddress();
    history.pushState(null, "", address()); // so that Back undoes it too
    setField(form, "seed", newSeed());
  }

  function unshuffle() {
    setField(form, "seed", earlierSeeds.pop() ?? "");
  }

  function settings() {
    const data = settingsOf(form);
    if (files.outline && data.get("outline") === "file") data.set("outline", files.outline.file);
    for (const { file } of files.figures) data.append("whimsy", file);
    return data;
  }

  /** @param {File} file */
  function take(file) {
    checkSize(file, app.limits.photo);
    return keep(file);
  }

  /** @param {File[]} chosen */
  async function takeOutline([file]) {
    const turn = ++outlineTurn;
    const kept = await take(file);
    if (turn !== outlineTurn) return;
    files.outline = kept;
    showFiles();
    setField(form, "outline", "file");
  }

  /** @param {File[]} chosen */
  async function takeFigures(chosen) {
    for (const file of chosen) files.figures.push(await take(file));
    showFiles();
  }

  /** @param {File[]} chosen */
  async function takePicture([file]) {
    if (/\.svg$/i.test(file.name)) return takeOutline([file]);
    await loadPicture(take(file));
    reframe();
  }

  /**
   * Shows a picture, unless another is chosen while it loads.
   * @param {Kept | Promise<Kept>} coming
   */
  async function loadPicture(coming) {
    loadingPicture.abort();
    loadingPicture = new AbortController();
    const current = AbortSignal.any([signal, loadingPicture.signal]);
    const kept = await coming;
    /** @type {Photo} */
    const photo = await call("POST", `picture?name=${encodeURIComponent(kept.file.name)}`, kept.file, current);
    const image = await loadImage(photo.url);
    current.throwIfAborted();
    [files.picture, framing.pixels, preview.image] = [kept, photo, image];
    showFiles();
  }

  function removePicture() {
    loadingPicture.abort();
    forget(files.picture);
    files.picture = framing.pixels = preview.image = undefined;
    showFiles();
    reframe();
  }

  /** Drops the settings that belonged to the last picture. */
  function reframe() {
    const areas = areasOf(form).filter((area) => !area.includes("px"));
    for (const [name, value] of Object.entries({ zoom: "1", focus: "", "keep-whole": areas.join(" ") })) setField(form, name, value);
  }

  /** @param {Kept} kept */
  function removeFigure(kept) {
    files.figures = files.figures.filter((other) => other !== kept);
    showFiles();
  }

  function showFiles() {
    form.classList.toggle("has-picture", Boolean(files.picture));
    fill(pictureRow,
      fileButton(files.picture ? "Change picture" : "Add a picture", takePicture, { id: "picture", icon: "upload" }),
      files.picture ? button("Remove", removePicture, { id: "example", kind: "quiet" }) : button("Try an example", async () => takePicture([await examplePicture()]), { id: "example", icon: "spark" }));
    fill(outlineRow, fileButton("Choose a shape", takeOutline, { id: "outline-file", accept: shapeTypes }), h("span.muted.clipped", files.outline?.file.name ?? "SVG, PNG or JPEG"));
    fill(figureRow,
      fileButton("Add your own", takeFigures, { id: "figure-file", accept: shapeTypes, multiple: true, icon: "plus" }),
      files.figures.map((kept) => h("span.own-figure", h("span.clipped", kept.file.name), button(`Remove ${kept.file.name}`, () => removeFigure(kept), { icon: "close", kind: "bare quiet" }))));
    changed();
  }

  function changed() {
    refresh(form);
    undo.disabled = !earlierSeeds.length;
    preview.viewer.redraw();
    clearTimeout(timer);
    timer = setTimeout(update, typingPause);
  }

  async function update() {
    // The address changes a moment before the signal tells of it.
    if (signal.aborted || location.hash !== ownHash) return;
    writeAddress();
    previewing.abort();
    const request = (previewing = new AbortController());
    const data = settings();
    if (files.picture && framing.pixels) {
      for (const [name, value] of Object.entries({ name: files.picture.file.name, width: framing.pixels.width, height: framing.pixels.height })) data.set(`picture-${name}`, String(value));
    }
    preview.viewer.element.ariaBusy = "true";
    await call("POST", "generate", data, AbortSignal.any([signal, request.signal])).then(present).catch(complain);
    if (!request.signal.aborted) preview.viewer.element.ariaBusy = null;
  }

  /** @param {Reply} reply */
  function present(reply) {
    const wasHidden = sheetsToggle.hidden;
    sheetsToggle.hidden = reply.sheets === 1 && !reply.front;
    // Separate pieces are asked for in order to be seen, and sheets that are no more cannot be.
    const wanted = sheetsToggle.hidden ? false : wasHidden ? Boolean(valueOf(form, "separate")) : sheetsToggle.ariaPressed === "true";
    sheetsToggle.ariaPressed = String(wanted);
    preview.show(reply);
    preview.showSheets(wanted);
    fill(figures, describe(reply));
    markField(form);
    const warnings = lostFiles ? ["this browser no longer has a file of the design; choose it again", ...reply.warnings] : reply.warnings;
    fill(messages, warnings.map((warning) => note("warn", worded(warning))));
    lostFiles = false;
  }

  /** @param {string} message of the server's */
  function worded(message) {
    return files.picture && message.startsWith(files.picture.file.name) ? `${message}.` : sentence(inPageWords(form, message));
  }

  /** @param {unknown} error */
  function complain(error) {
    if (isAbort(error)) return;
    const { setting, suggestion } = error instanceof Refusal ? error : {};
    markField(form, setting);
    fill(messages, note("bad", h("p", setting && !suggestion && form.elements.namedItem(setting) && `${labelOf(form, setting)}: `, worded(error instanceof Error ? error.message : String(error))),
      setting && suggestion && button(offer(form, setting, suggestion), () => setField(form, setting, suggestion), { id: "suggestion" })));
    // On a phone the message is pinned under the picture, where it could cover what is being typed.
    form.querySelector("[aria-invalid]:focus")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} format */
  async function download(format) {
    const data = settings();
    const stem = files.picture?.file.name.replace(/\.[^.]*$/, "").replace(/^\.+|[/\\]/g, "").slice(0, 60);
    data.set("output", `${stem || "puzzle"}.${format}`);
    if (files.picture) data.set("picture", files.picture.file);
    await send("POST", "generate", data, signal).then(save).catch(complain);
  }

  /** Takes the design from the address. */
  async function open() {
    const saved = restore(form, path);
    if (!saved.has("seed")) setField(form, "seed", newSeed());
    const [[picture], [outline], own] = await Promise.all(["picture-file", "outline-file", "figure-file"].map(async (role) => {
      const found = await Promise.all(saved.getAll(role).map(recall));
      lostFiles ||= found.includes(undefined);
      return found.filter((kept) => kept !== undefined);
    }));
    Object.assign(files, { outline, figures: own });
    if (picture) await loadPicture(picture).catch(complain);
  }

  await open();
  sheetsToggle.hidden = true;
  form.addEventListener("input", changed);
  acceptDrops(signal, takePicture);
  preview.viewer.element.append(sheetsToggle);
  fill(root,
    heading("Generator", "Make a jigsaw to cut or print. Every piece is checked to lock, and to be neither too thin nor too small."),
    h("div.split.pinned.generator",
      h("div.column", preview.viewer.element, messages, h("div.panel.row.spread", figures, downloads)),
      h("section.panel.stack", { "aria-label": "Settings" }, pictureRow, form)));
  showFiles();
}
