// The design in the page's address, as in #/generate/pieces=500/style=grid.

/** @param {HTMLFormElement} form */
const inputs = (form) => [...form.querySelectorAll("input")].filter((input) => input.name);

/**
 * Returns the address of the settings that are not the defaults, and of some files.
 * @param {HTMLFormElement} form
 * @param {[string, string][]} files each one's role and id
 */
export function addressOf(form, files) {
  const changed = inputs(form).flatMap((input) => {
    if (input.type === "radio") return input.checked && !input.defaultChecked ? [[input.name, input.value]] : [];
    if (input.type === "checkbox") return input.checked === input.defaultChecked ? [] : [[input.name, input.checked ? input.value : "false"]];
    return input.value === input.defaultValue ? [] : [[input.name, input.value]];
  });
  return ["#/generate", ...[...changed, ...files].map(([name, value]) => `${name}=${encodeURIComponent(value)}`)].join("/");
}

/**
 * Fills the form from an address's path, and returns its settings.
 * @param {HTMLFormElement} form
 * @param {string[]} path
 */
export function restore(form, path) {
  const settings = new URLSearchParams(path.map((part) => part.split(/=(.*)/s).concat("").slice(0, 2)));
  for (const input of inputs(form).filter(({ name }) => settings.has(name))) {
    if (["radio", "checkbox"].includes(input.type)) input.checked = settings.has(input.name, input.value);
    else input.value = settings.get(input.name) ?? "";
  }
  return settings;
}
