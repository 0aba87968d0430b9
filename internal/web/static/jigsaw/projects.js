import { call } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { acceptDrops, cameraButton, dropZone, fileButton } from "../lib/intake.js";
import { button, confirmed, dialog, heading } from "../lib/ui.js";
import { Puzzle, addressOf, routeOf } from "./puzzle.js";
import { advice, handOver } from "./scans.js";

/** @import {Visit} from "../types.js" */
/** @typedef {{name: string, scans: number, changed: string}} Summary */

/** @param {Visit} visit */
export async function showProjects({ root, signal, app }) {
  const list = h("section.stack");

  /**
   * @param {File[]} files
   * @param {string} [folder]
   */
  function begin(files, folder = "My jigsaw") {
    const input = h("input", { id: "name", value: folder, required: true, maxlength: 60, pattern: "[^.\\/\\\\][^\\/\\\\]*", title: "No slash, and no dot at the start", autocomplete: "off" });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      box.close();
      const { name } = await call("POST", "jigsaws", { name: input.value }, signal);
      handOver(files);
      location.hash = addressOf(name, "scans");
    };
    const box = dialog("Name this jigsaw", h("form.stack", { onsubmit },
      h("label.field", h("span", "Name"), input), h("div.row.end", h("button.button.primary", { id: "create" }, `Add ${count(files.length, "scan")}`))));
    input.select();
    input.focus();
  }

  async function example() {
    const { name } = await call("POST", "jigsaws", { name: "Example", example: true }, signal);
    location.hash = addressOf(name, "solution");
  }

  /** @param {Summary} project */
  async function remove({ name }) {
    if (!(await confirmed(`Delete ${name}?`, "Its copies of your scans, its answers and its solution will be gone for good.", "Delete"))) return;
    await call("DELETE", routeOf(name), undefined, signal);
    await refresh();
  }

  /** @param {Summary} project */
  function row(project) {
    const changed = new Date(project.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return h("li",
      h("a", { href: addressOf(project.name, "scans") }, h("strong.clipped", project.name), h("span.muted.small", `${count(project.scans, "file")} · ${changed}`)),
      button(`Delete ${project.name}`, () => void remove(project), { icon: "trash", kind: "bare quiet" }));
  }

  async function refresh() {
    /** @type {Summary[]} */
    const projects = await call("GET", "jigsaws", undefined, signal);
    fill(list, projects.length > 0 && [h("h2", "Your jigsaws"), h("ul.list", projects.map(row)), h("p.muted.small", `Kept in ${app.projects}`)]);
  }

  Puzzle.forget();
  acceptDrops(signal, begin);
  fill(root,
    heading("Jigsaw", "Scan the loose pieces, and see where each one goes."),
    dropZone("Drop in the scans of a new jigsaw", advice,
      fileButton("Choose scans", begin, { multiple: true, kind: "primary", icon: "upload" }),
      cameraButton(begin),
      button("Try an example", example, { id: "example", icon: "spark" })),
    list);
  await refresh();
}
