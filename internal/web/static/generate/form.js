// The generator's settings. Fields are named as the command's flags are.

import { h } from "../lib/dom.js";
import { button, choice } from "../lib/ui.js";

/** @import {Attributes, Child} from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {string} name
 * @param {Attributes} [attributes]
 */
const field = (label, name, attributes) => h("label.field", h("span", label), h("input", { name, inputmode: "decimal", autocomplete: "off", ...attributes }));

/**
 * @param {string} label
 * @param {string} name
 */
const check = (label, name) => h("label.check", h("input", { type: "checkbox", name, value: "true" }), label);

/** @param {...Child} fields */
const pair = (...fields) => h("div.pair", fields);

/**
 * @param {string} title
 * @param {...Child} fields
 */
const group = (title, ...fields) => h("details", h("summary", title), h("div.stack", fields));

const newSeed = () => String(Math.floor(Math.random() * 1e6));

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

/** @param {HTMLElement} outlineFile the control for an outline of one's own */
export function settingsForm(outlineFile) {
  /** @type {HTMLFormElement} */
  const form = h("form.stack", { onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    pair(field("Pieces", "pieces", { value: 100, inputmode: "numeric", placeholder: "to suit the size" }), field("Size (mm, cm or in)", "size", { value: "300 x 200", inputmode: "text", placeholder: "to suit the pieces" })),
    choice("Style", "style", [["voronoi", "Organic"], ["grid", "Classic"], ["hex", "Honeycomb"]], "voronoi"),
    field("Irregularity", "irregularity", { type: "range", min: 0, max: 1, step: 0.05, value: 0.5 }),
    choice("Outline", "outline", [["rect", "Rectangle"], ["ellipse", "Ellipse"], ["file", "From SVG"]], "rect"),
    outlineFile,
    pair(field("Seed", "seed", { value: newSeed(), inputmode: "numeric" }), button("Shuffle", () => setField(form, "seed", newSeed()), { id: "shuffle", key: "s", icon: "shuffle" })),
    h("div",
      group("Shape of the pieces",
        pair(field("Columns", "columns", { placeholder: "auto" }), field("Rows", "rows", { placeholder: "auto" })),
        field("Wandering borders", "subdivide", { type: "range", min: 0, max: 3, value: 0 }),
        choice("Merge to reach the count", "merge", [["smallest", "Smallest"], ["random", "Random"]], "smallest"),
        pair(field("Thinnest neck (mm)", "min-width", { placeholder: 2 }), field("Smallest piece (mm²)", "min-area", { placeholder: "auto" })),
        pair(field("Length to width, at most", "max-aspect", { placeholder: 3 }), field("Corner radius (mm)", "corner-radius", { placeholder: 0 }))),
      group("Cutting",
        check("Mirror, to cut face down", "mirror"), check("Engrave numbers", "numbers"), check("Engrave registration marks", "marks"), check("Separate pieces", "separate"),
        pair(field("Kerf (mm)", "kerf", { placeholder: 0 }), field("Bed size", "bed", { inputmode: "text", placeholder: "one sheet" })),
        pair(field("Cut colour", "cut-colour", { type: "color", value: "#0000ff" }), field("Outline colour", "outline-colour", { type: "color", value: "#ff0000" })),
        pair(field("Engraving colour", "engrave-colour", { type: "color", value: "#000000" }), field("Line width (mm)", "stroke-width", { placeholder: 0.025 }))),
      group("3D printing", pair(field("Thickness (mm)", "thickness", { placeholder: 3 }), field("Clearance (mm)", "clearance", { value: 0.2 })))));
  return form;
}
