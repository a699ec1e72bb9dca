// Sends the picker's draft with each change, one request at a time. An answer never undoes what
// the user did while it was on its way.
const picker = () => document.getElementById("picker");
// The ids of the lines to draw again; "all" for the whole list, and "none" for only the two bars.
let toDraw = new Set();
let toApply = null;
let toSave = false;
let sending = null;
let typing;

function want(part) {
  toDraw.add(part);
  sendNext();
}

async function sendNext() {
  if (sending) return;
  const form = picker();
  const url = form.dataset.url;
  if (toApply || toDraw.size > 0) {
    const lines = [...toDraw].filter((part) => part !== "none");
    const only = toApply || lines.length > 1 ? "all" : (lines[0] ?? "none");
    const edits = toApply?.edits ?? [];
    sending = { parts: toDraw, isBulk: Boolean(toApply), edits };
    const values = toApply?.values;
    [toDraw, toApply] = [new Set(), null];
    const target = only === "all" ? "#lines" : only === "none" ? form : `#line-${only}`;
    const query = sending.isBulk ? "change=bulk" : only === "all" ? "" : `line=${only}`;
    await htmx.ajax("post", `${url}/try?${query}`, { source: form, target, values, swap: only === "none" ? "none" : "outerHTML" }).catch(() => {});
    sending = null;
    sendNext();
  } else if (toSave) {
    toSave = false;
    htmx.ajax("post", url, { source: form });
  }
}

function edited(field, part) {
  const edit = { name: field.name, value: field.value, checked: field.checked, isTick: field.type === "checkbox" };
  (toApply ?? sending)?.edits.push(edit);
  toDraw.add(part ?? field.closest("tr").id.replace("line-", ""));
}

const bulkValues = () => Object.fromEntries([...document.querySelectorAll("#bulk select")].map(({ name, value }) => [name, value]));

// A bulk change is drawn, and later edits are made again on top. Any other answer is just asked for anew.
on("htmx:beforeSwap", "#picker", (form, { detail }) => {
  if (!sending) return;
  sending.bulk = bulkValues();
  if (sending.isBulk || !detail.shouldSwap || (sending.edits.length === 0 && !toApply)) return;
  detail.shouldSwap = false;
  sending.parts.forEach((part) => toDraw.add(part));
});
on("htmx:afterSwap", "#picker", (form) => {
  for (const [name, value] of Object.entries(sending?.bulk ?? {})) {
    if ([...(form.elements[name]?.options ?? [])].some((option) => option.value === value)) form.elements[name].value = value;
  }
  for (const { name, value, checked, isTick } of sending?.edits ?? []) {
    const field = [...document.getElementsByName(name)].findLast((each) => !isTick || each.value === value);
    if (field) Object.assign(field, isTick ? { checked } : { value });
  }
});

on("change", "#lines :is(input, select):not([data-typed])", (field) => (edited(field), sendNext()));
on("input", "#picker :is([data-typed], [type=search])", (field) => {
  edited(field, field.type === "search" ? "all" : "none");
  clearTimeout(typing);
  typing = setTimeout(sendNext, 200);
});
on("change", "#tick-all", (all) => {
  for (const tick of document.querySelectorAll("#lines [id^=on-]")) edited(Object.assign(tick, { checked: all.checked }), "all");
  want("all");
});
on("click", "#bulk-apply", () => {
  toApply = { values: bulkValues(), edits: [] };
  sendNext();
});
on("click", "#save-streams", () => {
  toSave = true;
  sendNext();
});
