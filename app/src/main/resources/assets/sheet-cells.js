// The selected cells of a table's grid: moving, copying and opening them. Places count from 0.
class SheetCells {
  static MOST_COPIED_ROWS = 1000;

  constructor(rows, columns) {
    Object.assign(this, { rows, columns, table: rows.table });
    this.editor = "editable" in this.table.dataset ? new SheetEditor(this) : null;
    rows.onDraw = () => this.paint();
    this.table.addEventListener("focus", () => this.at || this.select({ row: Math.ceil(rows.offset / rows.height), column: 0 }));
    this.table.addEventListener("keydown", (event) => event.target === this.table && this.key(event));
    this.table.addEventListener("mousedown", (event) => event.button === 0 && this.point(event, event.shiftKey));
    this.table.addEventListener("mouseover", (event) => this.isPointing && event.buttons === 1 && this.point(event, true));
    this.table.addEventListener("mouseup", () => (this.isPointing = false));
    this.table.addEventListener("click", ({ target }) => target.matches("[data-opens-row]") && this.open(target.closest("tr")));
  }

  get cell() {
    return this.at && this.rows.row(this.at.row)?.cells[this.at.column + 1];
  }

  get range() {
    const [top, bottom] = [this.anchor.row, this.at.row].sort((a, b) => a - b);
    const [left, right] = [this.anchor.column, this.at.column].sort((a, b) => a - b);
    return { top, bottom, left, right };
  }

  select({ row, column }, extend = false) {
    if (this.rows.total === 0) return;
    const within = (place, count) => Math.max(0, Math.min(count - 1, place));
    this.at = { row: within(row, this.rows.total), column: within(column, this.columns.heads.length) };
    if (!extend || !this.anchor) this.anchor = this.at;
    const { top, bottom } = this.range;
    if (bottom - top < SheetCells.MOST_COPIED_ROWS) this.rows.want(top, bottom);
    this.say("");
    this.paint();
  }

  move(rows, columns, extend = false) {
    this.select({ row: this.at.row + rows, column: this.at.column + columns }, extend);
    this.rows.reveal(this.at.row);
    this.columns.reveal(this.at.column);
  }

  paint() {
    if (!this.at) return;
    for (const cell of this.painted ?? []) ["aria-selected", "id"].forEach((name) => cell.removeAttribute(name));
    const { top, bottom, left, right } = this.range;
    this.painted = [...this.table.querySelectorAll("tr[data-id]")]
      .filter((row) => row.ariaRowIndex - 2 >= top && row.ariaRowIndex - 2 <= bottom)
      .flatMap((row) => [...row.cells].slice(left + 1, right + 2));
    this.painted.forEach((cell) => (cell.ariaSelected = "true"));
    if (this.cell?.isConnected) this.table.setAttribute("aria-activedescendant", (this.cell.id = "active-cell"));
    else this.table.removeAttribute("aria-activedescendant");
  }

  point(event, extend) {
    const cell = event.target.closest("tr[data-id] > td");
    if (!cell || event.target.closest("form")) return;
    this.isPointing = true;
    this.select({ row: cell.parentElement.ariaRowIndex - 2, column: cell.cellIndex - 1 }, extend);
    event.preventDefault();
    this.table.focus({ preventScroll: true });
  }

  key(event) {
    if (!this.at || event.altKey) return;
    const isFar = event.ctrlKey || event.metaKey;
    const step = isFar ? Infinity : 1;
    const screen = Math.floor(this.rows.view / this.rows.height);
    const moves = {
      ArrowUp: [-step, 0], ArrowDown: [step, 0], ArrowLeft: [0, -step], ArrowRight: [0, step],
      PageUp: [-screen, 0], PageDown: [screen, 0],
      Home: [isFar ? -Infinity : 0, -Infinity], End: [isFar ? Infinity : 0, Infinity],
    };
    if (event.key in moves) {
      this.move(...moves[event.key], event.shiftKey);
    } else if (isFar && event.key === "a") {
      this.select({ row: Infinity, column: Infinity });
      this.select({ row: 0, column: 0 }, true);
    } else if (isFar || !this.cell) {
      return;
    } else if (event.key === " " || (event.key === "Enter" && !this.editor)) {
      this.open(this.cell.parentElement);
    } else if (!this.editor?.key(event.key)) {
      return;
    }
    event.preventDefault();
  }

  open(row) {
    htmx.ajax("get", `${this.rows.scroller.dataset.table}/rows/${row.dataset.id}`, { source: row, target: "#dialog" });
  }

  // As tab-separated lines, which spreadsheets paste as cells. It never copies part of a range.
  copy(event) {
    event.preventDefault();
    const { top, bottom, left, right } = this.range;
    if (bottom - top >= SheetCells.MOST_COPIED_ROWS) return this.say("Not copied: select at most 1,000 rows, or use Download.");
    const rows = Array.from({ length: bottom - top + 1 }, (_, i) => this.rows.row(top + i));
    if (rows.includes(undefined)) return this.say("Not copied: the rows are still loading. Try again.");
    const lines = rows.map((row) => [...row.cells].slice(left + 1, right + 2));
    if (lines.flat().some((cell) => cell.dataset.tooLong)) return this.say("Not copied: a cell is too long. Open its row, or use Download.");
    const quoted = (text) => (/[\t\r\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const textOf = (cell) => quoted(cell.dataset.copyText ?? cell.textContent.trim());
    event.clipboardData.setData("text/plain", lines.map((cells) => cells.map(textOf).join("\t")).join("\n"));
    this.say(lines.flat().length === 1 ? "Copied 1 cell." : `Copied ${lines.flat().length.toLocaleString()} cells.`);
  }

  say(text) {
    document.getElementById("sheet-said").textContent = text;
  }
}
