// Combine and the query editor: keeps the preview in step with the form, and offers names.
const recipe = document.getElementById("recipe");
const result = document.getElementById("result");
const offers = document.getElementById("offers");
let edits = 0;
let asked = 0;
// The button that adds or removes a step: pressed, and then sent. A queued request would lose it.
let change = null;
let changed = null;

// What would be saved is what was previewed, so it waits for the next preview.
function outdate() {
  edits++;
  for (const part of result.querySelectorAll("form")) part.inert = true;
}
recipe.addEventListener("input", outdate);
// Adding or removing a step renumbers the fields, so nothing is typed meanwhile.
recipe.addEventListener("submit", ({ submitter }) => {
  outdate();
  change = submitter?.name ? submitter : null;
  recipe.inert = change !== null;
}, true);

recipe.addEventListener("htmx:configRequest", ({ detail }) => {
  delete detail.parameters.add;
  delete detail.parameters.remove;
  if (change) detail.parameters[change.name] = change.value;
  [asked, changed, change] = [edits, change, null];
});
// An answer to what has been edited since would put the old choices back.
result.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt === recipe && asked !== edits) detail.shouldSwap = false;
});
// Replacing a part with its like would close an open list, or swallow a click.
const shown = new WeakMap();
recipe.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const html = detail.fragment.innerHTML;
  if (shown.get(detail.target) === html) detail.shouldSwap = false;
  shown.set(detail.target, html);
});
recipe.addEventListener("htmx:afterRequest", () => {
  if (!changed) return;
  recipe.inert = false;
  const next = changed.name === "add" ? ".step:last-child :is(select, .formula)" : ".adders button";
  recipe.querySelector(next)?.focus();
});
result.addEventListener("htmx:afterSwap", () => {
  for (const field of recipe.querySelectorAll('.formula, [name^="name-"]')) {
    const error = `[data-wrong="${field.matches(".formula") ? "formula" : "name"}"]`;
    field.ariaInvalid = String(field.closest(".body").querySelector(error) !== null);
  }
  // New columns come last.
  if (!offers) result.querySelector(".scroll")?.scrollTo({ left: 1e6 });
});

function insert(field, text, start = field.selectionStart) {
  field.focus();
  field.setRangeText(text, start, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  offers?.replaceChildren();
}
recipe.addEventListener("click", ({ target }) => {
  const { insert: text, into, start } = target.closest("[data-insert]")?.dataset ?? {};
  if (text) insert(document.getElementById(into), text, start);
});

if (offers) {
  const query = recipe.elements.query;
  const names = new Map([...recipe.querySelectorAll("[data-insert]")].map((button) => [button.dataset.insert, button]));
  query.addEventListener("input", () => {
    const before = query.value.slice(0, query.selectionStart).slice(-200);
    const word = before.match(/(views\.)?"?[\p{L}\p{N}_]*$/iu)[0].toLowerCase();
    const starts = (name) => [name, name.replace(/^(views\.)?"?/, "")].some((form) => form.startsWith(word));
    const found = word.length < 2 ? [] : [...names.keys()].filter((name) => starts(name.toLowerCase()) && name.toLowerCase() !== word);
    offers.replaceChildren(...found.slice(0, 8).map((name) => names.get(name).cloneNode(true)));
    for (const offer of offers.children) offer.dataset.start = query.selectionStart - word.length;
  });
  query.addEventListener("click", () => offers.replaceChildren());
  query.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !event.shiftKey && offers.firstChild) {
      event.preventDefault();
      offers.firstChild.click();
    }
    if (/^(Escape|Arrow|Home|End|Page)/.test(event.key)) offers.replaceChildren();
  });
}
