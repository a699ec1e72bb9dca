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
on("click", ".toast", (toast, event) => event.target.closest("[data-waiting]") || toast.replaceChildren());
on("submit", "[data-no-submit]", (form, event) => event.preventDefault());
on("change", "[data-read-into]", async (chooser) => {
  const field = document.getElementById(chooser.dataset.readInto);
  field.value = (await chooser.files[0]?.text()) ?? "";
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
on("dblclick", ".grid:not([data-editable]) tbody tr", (row) => row.querySelector("[data-opens-row]")?.click());
document.addEventListener("saved", () => {
  const dialog = document.querySelector("dialog[open]");
  dialog?.querySelector("form").reset();
  dialog?.close();
});

// A grid that is replaced stays scrolled to the same column, and to the same row if it is refreshed.
let scrolled = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const grid = detail.target.querySelector(".scroll:not(.sheet):has(> .grid)");
  scrolled = grid && { left: grid.scrollLeft, top: detail.target.id === "live" ? grid.scrollTop : 0 };
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (scrolled) target.querySelector(".scroll:not(.sheet):has(> .grid)")?.scrollTo(scrolled);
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

// data-if="NAME" is shown while that field's value is all of data-matches, or while it is filled in.
function showWhatApplies(scope) {
  for (const part of scope.querySelectorAll("[data-if]")) {
    const decider = part.closest("form").elements[part.dataset.if];
    const isFilled = [...part.querySelectorAll("input, select, textarea")].some((field) => (field.type === "checkbox" ? field.checked : field.value));
    part.hidden = Boolean(decider) && !isFilled && !new RegExp(`^(?:${part.dataset.matches})$`, "s").test(decider.value);
  }
}
on("input", "form", showWhatApplies);

// A stored secret is sent back as stars, which keeps it, until the user asks to replace it.
function replaceSecret(secret) {
  secret.querySelector("[data-kept]")?.remove();
  secret.querySelector("fieldset").hidden = secret.querySelector("fieldset").disabled = false;
}
on("click", "[data-replace]", (button) => {
  const secret = button.closest("[data-secret]");
  replaceSecret(secret);
  secret.querySelector("input, textarea").focus();
});

function reveal(field) {
  for (let part = field; part; part = part.parentElement) {
    if (part.matches("details")) part.open = true;
    if (part.matches("[data-if]")) part.hidden = false;
    if (part.matches("[data-secret]")) replaceSecret(part);
  }
}

// A fold with data-stays-open is still open after its part of the page is refreshed.
let unfolded = [];
document.addEventListener("htmx:beforeSwap", () => (unfolded = [...document.querySelectorAll("[data-stays-open][open]")].map((fold) => fold.id)));
document.addEventListener("htmx:afterSwap", () => unfolded.forEach((id) => document.getElementById(id)?.setAttribute("open", "")));

// data-fill names a remedy's fields and suggested values. They are filled in, here or where the
// button leads, and the user saves them. They travel outside the address, which anyone could write.
const fieldNamed = (name) => [...document.getElementsByName(name)].findLast((field) => !field.closest("dialog:not([open])"));
function fill(json) {
  const fields = Object.entries(JSON.parse(json)).map(([name, value]) => [fieldNamed(name), value]).filter(([field]) => field);
  for (const [field, value] of fields.reverse()) {
    reveal(field);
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
  showWhatApplies(part);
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
