// The shell: it picks the page for the address, and finishes a command's session.

import { call } from "./lib/api.js";
import { find, h, icon } from "./lib/dom.js";
import { ignoreStrayTaps } from "./lib/taps.js";
import { button, failure, listenForKeys, report } from "./lib/ui.js";

/** @import {App, Visit} from "./types.js" */

/** @type {Map<string, [string, () => Promise<{show: (visit: Visit) => void | Promise<void>}>]>} */
const pages = new Map([
  ["", ["", () => import("./home.js")]],
  ["jigsaw", ["Jigsaw", () => import("./jigsaw/page.js")]],
  ["where", ["Where does it go?", () => import("./where/page.js")]],
  ["sudoku", ["Sudoku", () => import("./sudoku/page.js")]],
  ["set", ["SET", () => import("./set/page.js")]],
  ["generate", ["Generator", () => import("./generate/page.js")]],
]);

const main = find("main");
let leaving = new AbortController();
/** @type {(() => Promise<void>)[]} */
let unfinished = [];

/** @param {App} app */
async function route(app) {
  leaving.abort();
  leaving = new AbortController();
  unfinished = [];
  const { signal } = leaving;
  const root = h("div.page");
  main.replaceChildren(root);
  try {
    const [name = "", ...path] = location.hash.split("/").slice(1).map(decodeURIComponent);
    const [title, load] = pages.get(name) ?? [];
    if (!load) throw new Error("There is no such page.");
    document.title = title ? `${title} · Puzzler` : "Puzzler";
    for (const link of find(".masthead nav").querySelectorAll("a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
    const { show } = await load();
    if (!signal.aborted) await show({ root, path, signal, app, finish, beforeFinish: (task) => unfinished.push(task) });
  } catch (error) {
    root.append(failure(error));
  }
}

async function finish() {
  for (const task of unfinished) await task();
  await call("POST", "done");
  leaving.abort();
  find("#finish").remove();
  const words = "Everything is saved, and the command goes on in the terminal. You can close this tab.";
  main.replaceChildren(h("div.page", h("div.notice", icon("check"), h("h1", "Finished"), h("p", words))));
}

async function start() {
  // The token is in a cookie by now, and need not stay in the history.
  history.replaceState(null, "", location.pathname + location.hash);
  /** @type {App} */
  const app = await call("GET", "app");
  if (app.session) {
    find(".brand").removeAttribute("href");
    find(".masthead").append(button("Finish", finish, { id: "finish", key: "q", kind: "primary" }));
  } else {
    find(".masthead nav").hidden = false;
  }
  listenForKeys();
  ignoreStrayTaps();
  addEventListener("hashchange", () => {
    main.focus({ preventScroll: true });
    route(app);
  });
  await route(app);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
// A file dropped beside its target would otherwise replace the app.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
start().catch((error) => main.replaceChildren(failure(error)));
