// Sets a table's grid up whenever it is drawn, and keeps the place in it when it is refreshed.
let sheet = null;
let sheetPlace = null;

function fitSheet() {
  if (!sheet) return;
  const { scroller } = sheet.rows;
  const below = scroller.parentElement.getBoundingClientRect().bottom - scroller.getBoundingClientRect().bottom;
  scroller.style.setProperty("--room", `${innerHeight - (scroller.getBoundingClientRect().top + scrollY) - below - 12}px`);
  sheet.columns.layOut();
  sheet.rows.draw(sheet.rows.offset);
}

function startSheet() {
  const scroller = document.querySelector(".sheet");
  if (scroller === (sheet?.rows.scroller ?? null)) return;
  sheet = null;
  if (!scroller) return;
  const columns = new SheetColumns(scroller);
  const rows = new SheetRows(scroller);
  const start = (rows.first.dataset.page - 1) * rows.size * rows.height;
  sheet = new SheetCells(rows, columns);
  rows.moveTo(Math.min(sheetPlace?.offset ?? start, rows.total * rows.height));
  fitSheet();
  scroller.scrollLeft = sheetPlace?.left ?? 0;
  if (sheetPlace?.at) sheet.select(sheetPlace.at);
  if (sheetPlace?.hasFocus) rows.table.focus({ preventScroll: true });
  sheetPlace = null;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (sheet && detail.target.id === "live") detail.parameters.page = sheet.rows.pageOf(sheet.rows.offset / sheet.rows.height);
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!sheet || !detail.target.contains(sheet.table)) return;
  const stays = detail.target.id === "live" && { offset: sheet.rows.offset, at: sheet.at, hasFocus: document.activeElement === sheet.table };
  sheetPlace = { left: sheet.rows.scroller.scrollLeft, ...stays };
});
document.addEventListener("htmx:afterSwap", startSheet);
// Safari copies only a selection of text unless it is told beforehand.
document.addEventListener("beforecopy", (event) => document.activeElement === sheet?.table && event.preventDefault());
document.addEventListener("copy", (event) => sheet?.at && document.activeElement === sheet.table && sheet.copy(event));
addEventListener("resize", fitSheet);
startSheet();
