// One jigsaw: its tabs, and the wait for what each needs.

import { call } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { failure } from "../lib/ui.js";
import { showCorners } from "./corners.js";
import { showGuide } from "./guide.js";
import { showOutlines } from "./outlines.js";
import { showProjects } from "./projects.js";
import { Puzzle, addressOf, routeOf } from "./puzzle.js";
import { showScans } from "./scans.js";
import { showSolution } from "./solution.js";

/** @import {Project, Visit} from "../types.js" */

/** @type {Map<string, (visit: Visit, puzzle: Puzzle) => void | Promise<void>>} */
const views = new Map([["outlines", showOutlines], ["corners", showCorners], ["solution", showSolution], ["guide", showGuide]]);

/** @param {Visit} visit */
export async function show(visit) {
  const [name, tab = "scans", ...path] = visit.path;
  if (!name) return showProjects(visit);
  const { session } = visit.app;
  /** @type {Project} */
  const project = await call("GET", routeOf(name), undefined, visit.signal);
  const body = h("div.body");
  const tabs = [...(session ? [] : ["scans"]), ...views.keys()];
  document.title = `${project.name} · Puzzler`;
  fill(visit.root, h("header.heading",
    h("div.row.title", !session && h("a.button.bare.quiet", { href: "#/jigsaw", "aria-label": "All jigsaws" }, icon("back")), h("h1.clipped", project.name)),
    h("nav.tabs", { "aria-label": "Steps" }, tabs.map((to) => h("a", { href: addressOf(name, to), "aria-current": to === tab && "page" }, to[0].toUpperCase() + to.slice(1)))),
  ), body);
  const inner = { ...visit, root: body, path };
  const view = views.get(tab);
  try {
    if (view) await view(inner, await Puzzle.open(name, inner));
    else await showScans(inner, name, project);
  } catch (error) {
    if (visit.signal.aborted) return;
    Puzzle.forget();
    fill(body, failure(error));
  }
}
