import { Refusal, call, checkSize, loadImage, save, send } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { acceptDrops, fileButton } from "../lib/intake.js";
import { button, heading, isAbort, note, wording } from "../lib/ui.js";
import { examplePicture } from "./example.js";
import { markField, setField, settingsForm } from "./form.js";
import { Preview } from "./preview.js";

/** @import {Photo, Visit} from "../types.js" */

/** @typedef {{file: File, photo: Photo, image: HTMLImageElement}} Picture */
/** @typedef {{size: {width_mm: number, height_mm: number}, pieces: number, irregularity: number, thinnest_neck_mm: number, cut_length_mm: number}} Summary */

const typingPause = 180; // ms before a change is previewed
const sharpDPI = 100;
const formats = { svg: "for most laser cutters", dxf: "for CAD and CNC", pdf: "at true size", stl: "for 3D printers", png: "a preview", json: "the outlines as data" };

/** @param {Visit} visit */
export function show({ root, signal, app }) {
  /** @type {Picture | undefined} */
  let picture;
  /** @type {File | undefined} */
  let outline;
  let pending = new AbortController();
  let timer = 0;

  const preview = new Preview(signal);
  const [pictureRow, messages, figures] = [h("div.row.source"), h("div.messages"), h("dl.figures", { id: "figures" })];
  const outlineName = h("span.muted.clipped");
  const outlineRow = h("div.row", { hidden: true }, fileButton("Choose an SVG", take, { accept: ".svg" }), outlineName);
  const form = settingsForm(outlineRow);
  const downloads = h("div.row", { role: "group", "aria-label": "Download" }, Object.entries(formats).map(([format, use], i) => {
    const element = button(format.toUpperCase(), () => download(format), { id: `download-${format}`, icon: i ? undefined : "download", kind: i ? "" : "primary" });
    element.title = `Download ${format.toUpperCase()}: ${use}`;
    return element;
  }));

  function settings() {
    const data = new FormData(form);
    if (outline && data.get("outline") === "file") data.set("outline", outline);
    return data;
  }

  /** @param {File[]} files */
  async function take([file]) {
    checkSize(file, app.limits.photo);
    if (/\.svg$/i.test(file.name)) {
      outline = file;
      outlineName.textContent = file.name;
      setField(form, "outline", "file");
      return;
    }
    /** @type {Photo} */
    const photo = await call("POST", `picture?name=${encodeURIComponent(file.name)}`, file, signal);
    setPicture({ file, photo, image: await loadImage(photo.url) });
  }

  /** @param {Picture | undefined} chosen */
  function setPicture(chosen) {
    picture = chosen;
    fill(pictureRow,
      fileButton(picture ? "Change picture" : "Add a picture", take, { id: "picture", icon: "upload" }),
      picture ? button("Remove", () => setPicture(undefined), { id: "example", kind: "quiet" }) : button("Try an example", async () => take([await examplePicture()]), { id: "example", icon: "spark" }));
    update();
  }

  async function update() {
    pending.abort();
    const request = (pending = new AbortController());
    const data = settings();
    data.set("picture-width", String(picture?.photo.width ?? ""));
    data.set("picture-height", String(picture?.photo.height ?? ""));
    outlineRow.hidden = new FormData(form).get("outline") !== "file";
    preview.viewer.element.ariaBusy = "true";
    try {
      const { svg, summary, sheets } = await call("POST", "generate", data, request.signal);
      preview.show(svg, data.has("separate") ? undefined : picture?.image, data.has("mirror"));
      describe(summary, sheets, Number(data.get("irregularity")));
    } catch (error) {
      complain(error);
    }
    if (!request.signal.aborted) preview.viewer.element.ariaBusy = null;
  }

  /**
   * @param {Summary} summary
   * @param {number} sheets
   * @param {number} irregularity that was asked for
   */
  function describe(summary, sheets, irregularity) {
    const { width_mm: width, height_mm: height } = summary.size;
    const dpi = picture ? 25.4 * Math.min(picture.photo.width / width, picture.photo.height / height) : Infinity;
    fill(figures, Object.entries({
      Pieces: summary.pieces.toLocaleString("en") + (sheets > 1 ? ` on ${count(sheets, "sheet")}` : ""),
      Size: `${Number(width.toFixed(1))} × ${Number(height.toFixed(1))} mm`,
      "Thinnest neck": `${summary.thinnest_neck_mm.toFixed(1)} mm`,
      "Cut length": `${(summary.cut_length_mm / 1000).toFixed(1)} m`,
    }).map(([name, value]) => h("div", h("dt", name), h("dd", value))));
    markField(form);
    fill(messages,
      summary.irregularity < irregularity && note("warn", `The limits left room for an irregularity of only ${summary.irregularity.toFixed(2)}. Larger pieces allow more.`),
      dpi < sharpDPI && note("warn", `The picture will print at only ${Math.round(dpi)} dpi. Use a larger picture or a smaller size.`));
  }

  /** @param {unknown} error */
  function complain(error) {
    if (isAbort(error)) return;
    const { setting, suggestion } = error instanceof Refusal ? error : {};
    markField(form, setting);
    fill(messages, note("bad", h("p", wording(error)),
      setting && suggestion && button(`Set ${setting} to ${suggestion}`, () => setField(form, setting, suggestion), { id: "suggestion" })));
  }

  /** @param {string} format */
  async function download(format) {
    const data = settings();
    const stem = picture?.file.name.replace(/\.[^.]*$/, "").replace(/^\.+|[/\\]/g, "").slice(0, 60);
    data.set("output", `${stem || "puzzle"}.${format}`);
    if (picture) data.set("picture", picture.file);
    await send("POST", "generate", data, signal).then(save).catch(complain);
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, typingPause);
  });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    pending.abort();
  });
  acceptDrops(signal, take);
  preview.viewer.element.append(messages);
  fill(root,
    heading("Generator", "Make a jigsaw to cut or print. Every piece is checked to lock, and to be neither too thin nor too small."),
    h("div.split.pinned.generator", h("div.column", preview.viewer.element, h("div.panel.row.spread", figures, downloads)), h("section.panel.stack", { "aria-label": "Settings" }, pictureRow, form)));
  setPicture(undefined);
}
