// Keeps the preview in step with the source's form. Never at each keystroke: a half-typed address
// may be someone else's.
const form = document.getElementById("source");
const answers = () => new URLSearchParams([...new FormData(form)].filter(([name, value]) => value && name !== "kind")).toString();
let asked = null;

function ask() {
  if (form.elements.address.value && answers() !== asked) form.requestSubmit();
}

form.addEventListener("htmx:beforeRequest", () => (asked = answers()));
// Leaving the address for the button has asked already.
form.querySelector("button")?.addEventListener("click", (event) => {
  if (form.classList.contains("htmx-request") && answers() === asked) event.preventDefault();
});
form.addEventListener("change", (event) => {
  if (asked !== null || (form.elements.pasted && event.target.name === "address")) ask();
});
if (form.elements.pasted) form.elements.address.addEventListener("paste", () => setTimeout(ask));
