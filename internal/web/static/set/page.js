import { loadImage } from "../lib/api.js";
import { jpegOf, openCamera, snapshot } from "../lib/camera.js";
import { fill, h } from "../lib/dom.js";
import { Reader } from "../lib/reader.js";
import { button } from "../lib/ui.js";
import { tableView } from "./table.js";

/** @import {Photo, Table, Visit} from "../types.js" */

/** @param {Visit} visit */
export function show(visit) {
  const reader = new Reader(visit, {
    name: "set",
    title: "SET",
    about: "Find out whether there is a SET on the table, without spoiling it.",
    invitation: "Drop or paste a photo of the cards",
    advice: "Take it from above, with every card in view and a little apart.",
    async present(/** @type {{photo: Photo, table: Table}} */ { photo, table }, signal) {
      return tableView(table, photo, await loadImage(photo.url), signal);
    },
    async live(signal) {
      const video = await openCamera(signal);
      const shoot = async () => reader.read(await jpegOf(snapshot(video), "the camera's picture"));
      const shutter = button("Read the cards", shoot, { id: "shutter", icon: "camera", kind: "primary large" });
      fill(reader.body, h("div.camera", video, h("div.caption.clear", shutter)));
      shutter.focus();
    },
  });
}
