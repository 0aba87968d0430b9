// One jigsaw: its tabs, and the wait for what each needs.

import { call } from "../lib/api.js";
import { count, fill, h, icon } from "../lib/dom.js";
import { button, failure, note, sentence } from "../lib/ui.js";
import { showWhere } from "../where/tab.js";
import { showCorners } from "./corners.js";
import { showGuide } from "./guide.js";
import { askForName } from "./naming.js";
import { showOutlines } from "./outlines.js";
import { showProjects } from "./projects.js";
import { Puzzle, addressOf, routeOf } from "./puzzle.js";
import { showScans } from "./scans.js";
import { showSolution } from "./solution.js";
import { Uploads } from "./uploads.js";

/** @import {Project, Visit} from "../types.js" */

/** @type {Map<string, (visit: Visit, puzzle: Puzzle) => void | Promise<void>>} */
const views = new Map([["outlines", showOutlines], ["corners", showCorners], ["solution", showSolution], ["guide", showGuide], ["where", showWhere]]);

/** @param {Visit} visit */
export async function show(visit) {
  const [name, tab = "scans", ...path] = visit.path;
  if (!name) return showProjects(visit);
  const { session } = visit.app;
  /** @type {Project} */
  const project = await call("GET", routeOf(name), undefined, visit.signal);
  const [body, unread, uploads] = [h("div.body"), h("div.contents"), Uploads.of(name)];
  const rename = () => askForName("Rename this jigsaw", name, "Rename", async (wanted) => {
    if (uploads.busy) throw new Error("Scans are still being added. Try again when they are in");
    const renamed = await call("PATCH", routeOf(name), { name: wanted });
    Puzzle.forget();
    location.replace(addressOf(renamed.name, tab, ...path));
  });
  const tabs = [...(session ? [] : ["scans"]), ...views.keys()];
  document.title = `${project.name} · Puzzler`;
  fill(visit.root, h("header.heading",
    h("div.row.title", !session && h("a.button.bare.quiet", { href: "#/jigsaw", "aria-label": "All jigsaws" }, icon("back")), h("h1.clipped", project.name),
      !session && button("Rename", rename, { id: "rename", icon: "edit", kind: "bare quiet" })),
    h("nav.tabs", { "aria-label": "Steps" }, tabs.map((to) => h("a", { href: addressOf(name, to), "aria-current": to === tab && "page" }, to[0].toUpperCase() + to.slice(1)))),
  ), uploads.refusals, unread, body);
  const inner = { ...visit, root: body, path };
  const view = views.get(tab);
  try {
    if (!view) return await showScans(inner, name, project);
    if (uploads.busy) await uploads.finished(body);
    else if (project.uploading) await uploads.finishedElsewhere(body, visit.signal);
    const puzzle = await Puzzle.open(name, inner);
    fill(unread, puzzle.unread.length > 0 &&
      note("bad", h("strong", `Pieces are left out: ${count(puzzle.unread.length, "scan")} could not be read`), h("div.reasons", puzzle.unread.map((text) => h("p", sentence(text))))));
    await view(inner, puzzle);
  } catch (error) {
    if (visit.signal.aborted) return;
    Puzzle.forget();
    fill(body, failure(error));
  }
}
