// What every page can ask for with a data- attribute. docs/web-app.md lists them.
const on = (type, selector, act) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  });

on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());
on("click", "[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(source);
  await navigator.clipboard?.writeText(source.value ?? source.textContent);
});
on("click", ".toast", (toast) => toast.replaceChildren());
on("submit", "[data-no-submit]", (form, event) => event.preventDefault());
// Such a field reports as one types. Reporting again on leaving would replace the button being clicked.
document.addEventListener("change", (event) => "typed" in event.target.dataset && event.stopPropagation(), true);
on("change", "[data-read-into]", async (chooser) => {
  const field = document.getElementById(chooser.dataset.readInto);
  field.value = (await chooser.files[0]?.text()) ?? "";
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
on("dblclick", ".grid tbody tr", (row) => row.querySelector("[data-opens-row]")?.click());
document.addEventListener("saved", () => {
  const dialog = document.querySelector("dialog[open]");
  dialog?.querySelector("form").reset();
  dialog?.close();
});

// htmx looks up each new id among the old elements, which takes seconds on hundreds of lines.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap && detail.target.matches("#picker #lines")) detail.target.replaceChildren();
});

// A grid that is replaced stays scrolled to the same column, and to the same row if it is refreshed.
let scrolled = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const grid = detail.target.querySelector(".scroll:has(> .grid)");
  scrolled = grid && { left: grid.scrollLeft, top: detail.target.id === "live" ? grid.scrollTop : 0 };
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (scrolled) target.querySelector(".scroll:has(> .grid)")?.scrollTo(scrolled);
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
}
document.addEventListener("click", (e) => closeMenus(e.target.closest(".menu > summary")?.parentElement), true);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus());

// data-tick-all="NAME" stands for all the ticks of that name in its form.
const ticksOf = (all) => [...all.form.querySelectorAll(`[name="${all.dataset.tickAll}"]`)];
function showTickAll(all) {
  const ticked = ticksOf(all).filter((tick) => tick.checked).length;
  all.checked = ticked === ticksOf(all).length;
  all.indeterminate = ticked > 0 && !all.checked;
}
on("change", "[data-tick-all]", (all) => ticksOf(all).forEach((tick) => (tick.checked = all.checked)));
on("change", "form", (form) => form.querySelectorAll("[data-tick-all]").forEach(showTickAll));

// A refusal appears in the form that met it, so nothing typed is lost.
const problemPlace = (element) =>
  element.closest("form")?.querySelector("[data-problem]") ?? document.getElementById("toast");
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") problemPlace(detail.elt).replaceChildren();
});
document.addEventListener("htmx:responseError", ({ detail }) => {
  const place = problemPlace(detail.elt);
  const isOurs = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
  place.innerHTML = isOurs ? detail.xhr.responseText : document.getElementById("no-answer").innerHTML;
  place.scrollIntoView({ block: "nearest" });
});
document.addEventListener("htmx:sendError", () => {
  document.getElementById("toast").innerHTML = document.getElementById("no-answer").innerHTML;
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) document.querySelector("#toast [data-no-answer]")?.remove();
});

// data-fill names a remedy's fields and suggested values. They are filled in, here or where the
// button leads, and the user saves them. They travel outside the address, which anyone could write.
const fieldNamed = (name) => [...document.getElementsByName(name)].find((field) => !field.closest("dialog:not([open])"));
function fill(json) {
  const fields = Object.entries(JSON.parse(json)).map(([name, value]) => [fieldNamed(name), value]).filter(([field]) => field);
  for (const [field, value] of fields.reverse()) {
    field.closest("details")?.setAttribute("open", "");
    field.focus();
    if (value !== null) field.type === "checkbox" ? (field.checked = value === "true") : (field.value = value);
  }
  fields.find(([, value]) => value !== null)?.[0].dispatchEvent(new Event("change", { bubbles: true }));
  return fields.length > 0;
}
on("click", "[data-fill]", (button, event) => {
  if (button.matches("a") && fill(button.dataset.fill)) event.preventDefault();
  else sessionStorage.setItem("fill", button.dataset.fill);
});

const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
htmx.onLoad((part) => {
  for (const time of part.querySelectorAll("time[datetime]")) {
    time.title = exact.format(new Date(time.dateTime));
    if ("exact" in time.dataset) time.textContent = time.title;
  }
  part.querySelectorAll("[data-tick-all]").forEach(showTickAll);
  // On one clock, so that a bar which each poll replaces keeps moving.
  for (const bar of part.querySelectorAll("progress")) bar.getAnimations().forEach((sweep) => (sweep.startTime = 0));
  if (part.matches("#toast > .good")) setTimeout(() => part.remove(), 5000);
  if (part.matches("#dialog > dialog")) {
    document.querySelector("dialog[open]")?.close();
    part.showModal();
  }
  for (const link of part.querySelectorAll('[data-fill][href="#"]')) {
    if (!Object.keys(JSON.parse(link.dataset.fill)).some(fieldNamed)) link.remove();
  }
  if (part.matches("body, dialog") && sessionStorage.getItem("fill")) {
    fill(sessionStorage.getItem("fill"));
    sessionStorage.removeItem("fill");
  }
});
