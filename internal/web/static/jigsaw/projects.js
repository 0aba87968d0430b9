import { call } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { acceptDrops, cameraButton, dropZone, fileButton } from "../lib/intake.js";
import { announce, button, confirmed, heading } from "../lib/ui.js";
import { askForName } from "./naming.js";
import { Puzzle, addressOf, routeOf } from "./puzzle.js";
import { advice } from "./scans.js";
import { Uploads } from "./uploads.js";

/** @import {Visit} from "../types.js" */
/** @typedef {{name: string, scans: number, changed: string}} Summary */
/** @typedef {{id: string, jigsaw: string, scan?: string, deleted: string}} Trashed */

/** @param {string} time */
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Visit} visit */
export async function showProjects({ root, signal, app }) {
  const list = h("section.stack");

  /**
   * @param {File[]} files
   * @param {string} [folder]
   */
  function begin(files, folder = "My jigsaw") {
    askForName("Name this jigsaw", folder, `Add ${count(files.length, "scan")}`, async (wanted) => {
      const { name } = await call("POST", "jigsaws", { name: wanted }, signal);
      Uploads.of(name).add(files, app.limits.scan);
      location.hash = addressOf(name, "scans");
    });
  }

  async function example() {
    const { name } = await call("POST", "jigsaws", { name: "Example", example: true }, signal);
    location.hash = addressOf(name, "solution");
  }

  /** @param {Summary} project */
  async function remove({ name }) {
    if (!(await confirmed(`Delete ${name}?`, "Its scans, answers and solution can be restored for 30 days.", "Delete"))) return;
    const { trash } = await call("DELETE", routeOf(name), undefined, signal);
    announce(`Deleted ${name}.`, () => restore(trash));
    await refresh();
  }

  /** @param {string} id */
  async function restore(id) {
    await call("POST", `trash/${id}`);
    if (!signal.aborted) await refresh();
  }

  /** @param {Trashed} item */
  async function removeForGood({ id, jigsaw, scan }) {
    if (!(await confirmed(`Delete ${scan ?? jigsaw} for good?`, "This cannot be undone.", "Delete for good"))) return;
    await call("DELETE", `trash/${id}`, undefined, signal);
    await refresh();
  }

  /** @param {Summary} project */
  function row(project) {
    return h("li",
      h("a", { href: addressOf(project.name, "scans") }, h("strong.clipped", project.name), h("span.muted.small", `${count(project.scans, "file")} · ${when(project.changed)}`)),
      button(`Delete ${project.name}`, () => void remove(project), { icon: "trash", kind: "bare quiet" }));
  }

  /** @param {Trashed} item */
  function trashRow(item) {
    return h("li",
      h("div", h("strong.clipped", item.scan ? `${item.scan}, from ${item.jigsaw}` : item.jigsaw), h("span.muted.small", when(item.deleted))),
      button("Restore", () => restore(item.id)),
      button(`Delete ${item.scan ?? item.jigsaw} for good`, () => void removeForGood(item), { icon: "close", kind: "bare quiet" }));
  }

  async function refresh() {
    /** @type {[Summary[], Trashed[]]} */
    const [projects, trash] = await Promise.all([call("GET", "jigsaws", undefined, signal), call("GET", "trash", undefined, signal)]);
    fill(list,
      projects.length > 0 && [h("h2", "Your jigsaws"), h("ul.list", projects.map(row)), h("p.muted.small", `Kept in ${app.projects}`)],
      trash.length > 0 && h("details", { id: "trash" }, h("summary", `Deleted in the last 30 days (${trash.length})`), h("ul.trash", trash.map(trashRow))));
  }

  Puzzle.forget();
  acceptDrops(signal, begin);
  fill(root,
    heading("Jigsaw", "Photograph or scan the pieces, and see where each one goes."),
    dropZone("Drop in photos or scans of a new jigsaw", advice,
      fileButton("Choose scans", begin, { multiple: true, kind: "primary", icon: "upload" }),
      cameraButton(begin),
      button("Try an example", example, { id: "example", icon: "spark" })),
    list);
  await refresh();
}
