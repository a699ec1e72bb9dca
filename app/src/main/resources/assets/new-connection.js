// Keeps the preview in step with the source's form. Never at each keystroke: a half-typed address
// may be someone else's.
const form = document.getElementById("source");
const answers = () => new URLSearchParams([...new FormData(form)].filter(([name, value]) => value && name !== "kind")).toString();
const holdsWholeAddress = (field) => (form.elements.pasted ? field.name === "address" : field.name === "host" && field.value.includes("://"));
let asked = null;

function ask() {
  if ((form.elements.address ?? form.elements.host).value !== "" && answers() !== asked) form.requestSubmit();
}

form.addEventListener("htmx:beforeRequest", () => (asked = answers()));
// Leaving the address for the button has asked already.
form.querySelector("button.primary")?.addEventListener("click", (event) => {
  if (form.classList.contains("htmx-request") && answers() === asked) event.preventDefault();
});
form.addEventListener("change", (event) => {
  if (asked !== null || holdsWholeAddress(event.target)) ask();
});
form.addEventListener("paste", ({ target }) => setTimeout(() => holdsWholeAddress(target) && ask()));

// What was typed and ticked under a preview outlives it, even through one that fails.
const preview = document.getElementById("preview");
const chosen = new Map();
preview.addEventListener("input", ({ target }) => {
  if (target.name === "encoding") fill(JSON.stringify({ "setting.encoding": target.value }));
  else if (target.type !== "file" && target.name !== "lose") chosen.set(target.name, new FormData(target.form).getAll(target.name));
});
preview.addEventListener("htmx:afterSwap", () => {
  for (const field of preview.querySelectorAll("[name]")) {
    const values = chosen.get(field.name);
    if (!values) continue;
    if (field.type === "checkbox") field.checked = values.includes(field.value);
    else if (field.type === "radio") field.checked ||= values.includes(field.value);
    else field.value = values[0];
  }
});
