// The generator's settings. Fields are named as the command's flags are.

import { h, svg } from "../lib/dom.js";
import { choice } from "../lib/ui.js";

/** @import {Attributes, Child} from "../lib/dom.js" */

/** @typedef {{name: string, path: string}} Figure a built-in one, drawn in a square of 100 */

/**
 * @param {string} label
 * @param {string} name
 * @param {Attributes} [attributes]
 */
const field = (label, name, attributes) => h("label.field", h("span", label), h("input", { name, autocomplete: "off", ...attributes }));

/**
 * @param {string} label
 * @param {string} name
 * @param {Attributes} range
 */
const slider = (label, name, range) => h("label.field.slider", h("span", label), h("output"), h("input", { name, type: "range", autocomplete: "off", "aria-label": label, id: `slider-${name}`, ...range }));

/**
 * @param {string} label
 * @param {string} name
 */
const check = (label, name, checked = false) => h("label.check", h("input", { type: "checkbox", name, value: "true", checked }), h("span", label));

/** @param {...Child} fields */
const pair = (...fields) => h("div.pair", fields);

/**
 * @param {string} title
 * @param {...Child} fields
 */
const group = (title, ...fields) => h("details", h("summary", title), h("div.stack", fields));

/** @param {Figure} figure */
const figureBox = ({ name, path }) =>
  h("label", { title: name }, h("input", { type: "checkbox", name: "whimsy", value: name, "aria-label": name }), svg("svg", { viewBox: "-12 -12 124 124", "aria-hidden": "true" }, svg("path", { d: path })));

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const valueOf = (form, name) => String(new FormData(form).get(name) ?? "");

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} value
 */
export function setField(form, name, value) {
  const [columns, rows] = value.split("x");
  for (const [key, text] of Object.entries(name === "grid" ? { columns, rows } : { [name]: value })) {
    const input = form.elements.namedItem(key);
    if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = text === "true";
    else if (input instanceof HTMLInputElement || input instanceof RadioNodeList) input.value = text;
  }
  form.dispatchEvent(new Event("input"));
}

/**
 * Returns the form as the server takes it, with a field for each line of text and each area.
 * @param {HTMLFormElement} form
 */
export function settingsOf(form) {
  const data = new FormData(form);
  for (const [name, items] of Object.entries({ text: valueOf(form, "text").split("/"), "keep-whole": areasOf(form) })) {
    data.delete(name);
    for (const item of items) data.append(name, item);
  }
  if (data.has("vary-knobs")) data.delete("knob-size");
  if (!form.classList.contains("has-picture")) for (const name of ["crop", "zoom", "focus", "paper"]) data.delete(name);
  return data;
}

/** @param {HTMLFormElement} form */
export const areasOf = (form) => valueOf(form, "keep-whole").split(/(?<![,;\s])\s+(?=[-\d])/).filter((area) => area.trim());

/**
 * Marks the field of a setting as wrong, and no other.
 * @param {HTMLFormElement} form
 * @param {string} [setting]
 */
export function markField(form, setting) {
  for (const input of form.querySelectorAll("input")) {
    const wrong = input.name === setting || (setting === "grid" && ["columns", "rows"].includes(input.name));
    input.ariaInvalid = wrong ? "true" : null;
    if (wrong) input.closest("details")?.setAttribute("open", "");
  }
}

/**
 * Returns what the page calls a setting.
 * @param {HTMLFormElement} form
 * @param {string} setting
 */
export function labelOf(form, setting) {
  if (setting === "grid") return "Columns and Rows";
  const input = form.querySelector(`[name="${CSS.escape(setting)}"]`);
  const label = input?.closest("fieldset")?.querySelector("legend") ?? input?.closest("label")?.querySelector("span");
  return label?.textContent?.replace(/ \(.*|,.*/, "") ?? setting;
}

/**
 * Returns the words of a button that sets a value.
 * @param {HTMLFormElement} form
 * @param {string} setting
 * @param {string} value
 */
export function offer(form, setting, value) {
  const option = form.querySelector(`[type=radio][name="${CSS.escape(setting)}"][value="${CSS.escape(value)}"]`)?.closest("label")?.textContent;
  return value === "false" ? `Turn off “${labelOf(form, setting)}”` : `Set ${labelOf(form, setting)} to ${option ?? value}`;
}

/**
 * Puts the page's labels in place of the flags that a message names.
 * @param {HTMLFormElement} form
 * @param {string} message
 */
export function inPageWords(form, message) {
  return message.replace(/(?<![\w"/.-])([a-z]+-[a-z]+|subdivide|whimsy)(?![\w"/-]|\.\w)/g, (word) => (form.elements.namedItem(word) ? `“${labelOf(form, word)}”` : word));
}

/**
 * Shows the sliders' values, and only the fields that apply.
 * @param {HTMLFormElement} form
 */
export function refresh(form) {
  for (const output of form.querySelectorAll("output")) output.value = /** @type {HTMLInputElement} */ (output.nextElementSibling).value;
  form.dataset.outline = valueOf(form, "outline");
}

/**
 * @param {Figure[]} figures
 * @param {Record<"outline" | "shuffle" | "figures" | "areas", HTMLElement>} controls that the page works
 */
export function settingsForm(figures, controls) {
  return h("form.stack", { onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    h("div.stack.for-picture",
      check("Crop the picture to fill the size", "crop", true),
      slider("Zoom (drag the picture to move it)", "zoom", { min: 1, max: 5, step: 0.05, value: 1 }),
      h("input", { hidden: true, name: "focus" })),
    pair(field("Pieces", "pieces", { value: 100, inputmode: "numeric", placeholder: "to suit the size" }), field("Size (mm, cm or in)", "size", { value: "300 x 200", placeholder: "to suit the pieces" })),
    choice("Style", "style", [["voronoi", "Irregular"], ["grid", "Classic"], ["hex", "Hexagons"], ["organic", "Organic"]], "voronoi"),
    pair(slider("Irregularity", "irregularity", { min: 0, max: 1, step: 0.05, value: 0.5 }), slider("Knob size", "knob-size", { min: 0.6, max: 1.4, step: 0.05, value: 1 })),
    choice("Outline", "outline", [["rect", "Rectangle"], ["ellipse", "Ellipse"], ["file", "From a file"]], "rect"),
    controls.outline,
    pair(field("Seed", "seed", { inputmode: "numeric" }), controls.shuffle),
    h("div",
      group("Name and figures",
        field("Name (a / starts a new line)", "text", { placeholder: "a piece for each letter" }),
        h("fieldset.figure-choice", h("legend", "Figures"), h("div", figures.map(figureBox))),
        controls.figures,
        h("p.muted", "Figures and letters have no knobs and may be of any length, but keep the thinnest neck."),
        pair(field("Keep whole (x,y,radius)", "keep-whole", { placeholder: "such as a face" }), controls.areas)),
      group("Shape of the pieces",
        pair(field("Columns", "columns", { inputmode: "numeric", placeholder: "auto" }), field("Rows", "rows", { inputmode: "numeric", placeholder: "auto" })),
        slider("Wandering borders", "subdivide", { min: 0, max: 3, value: 0 }),
        choice("Merge to reach the count", "merge", [["smallest", "Smallest"], ["random", "Random"]], "smallest"),
        pair(field("Thinnest neck (mm)", "min-width", { placeholder: 2 }), field("Smallest piece (mm²)", "min-area", { placeholder: "auto" })),
        pair(field("Length to width, at most", "max-aspect", { inputmode: "decimal", placeholder: 3 }), field("Corner radius (mm)", "corner-radius", { placeholder: 0 })),
        check("Vary knobs to suit their borders", "vary-knobs")),
      group("Cutting",
        check("Tray, with a frame and a backing board", "tray"),
        check("Mirror, to cut face down", "mirror"), check("Engrave numbers", "numbers"), check("Engrave registration marks", "marks"), check("Separate pieces", "separate"),
        pair(field("Kerf (mm)", "kerf", { placeholder: 0 }), field("Bed size", "bed", { placeholder: "one sheet" })),
        h("div.for-picture", choice("Print on", "paper", [["", "One page"], ["a4", "A4"], ["letter", "Letter"], ["a3", "A3"]], "")),
        pair(field("Cut colour", "cut-colour", { type: "color", value: "#0000ff" }), field("Outline colour", "outline-colour", { type: "color", value: "#ff0000" })),
        pair(field("Engraving colour", "engrave-colour", { type: "color", value: "#000000" }), field("Line width (mm)", "stroke-width", { placeholder: 0.025 }))),
      group("3D printing", pair(field("Thickness (mm)", "thickness", { placeholder: 3 }), field("Clearance (mm)", "clearance", { value: 0.2 })))));
}
