import { fill, h } from "../lib/dom.js";
import { dialog, note, wording } from "../lib/ui.js";

/**
 * Asks for a jigsaw's name. If that is refused, the dialog stays, with the reason.
 * @param {string} title
 * @param {string} value
 * @param {string} verb
 * @param {(name: string) => Promise<void>} take
 */
export function askForName(title, value, verb, take) {
  const input = h("input", { id: "name", value, required: true, maxlength: 60, pattern: "[^.\\/\\\\][^\\/\\\\]*", title: "No slash, and no dot at the start", autocomplete: "off" });
  const [submit, refusal] = [h("button.button.primary", { id: "create" }, verb), h("div.contents")];
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    submit.disabled = true;
    await take(input.value).then(() => box.close(), (error) => fill(refusal, note("bad", wording(error))));
    submit.disabled = false;
  };
  const box = dialog(title, h("form.stack", { onsubmit }, h("label.field", h("span", "Name"), input), refusal, h("div.row.end", submit)));
  input.select();
  input.focus();
}
