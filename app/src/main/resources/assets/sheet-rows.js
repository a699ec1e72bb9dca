// The rows of a table's grid. Only the pages near the view are in the document, between two pads.
class SheetRows {
  // Browsers cannot make an element much taller, so a longer table is squeezed into this.
  static TALLEST = 8_000_000;
  // Within this distance of either end, nothing is squeezed.
  static MARGIN = 20_000;
  static KEPT_PAGES = 60;

  pages = new Map();
  // How far the rows are ahead of the scroll bar, in pixels.
  shift = 0;
  lastTop = 0;
  onDraw = () => {};

  constructor(scroller) {
    this.scroller = scroller;
    this.table = scroller.querySelector("table");
    this.first = this.table.tBodies[0];
    this.size = Number(scroller.dataset.pageSize);
    this.total = Number(this.first.dataset.total);
    this.height = this.first.rows[0]?.getBoundingClientRect().height || 1;
    this.extra = Math.max(0, this.total * this.height - SheetRows.TALLEST);
    this.keep(this.first);
    scroller.addEventListener("scroll", () => this.scrolled());
  }

  get offset() {
    return this.scroller.scrollTop + this.shift;
  }

  get view() {
    return this.scroller.clientHeight - this.table.tHead.offsetHeight;
  }

  pageOf(index) {
    return Math.floor(Math.max(0, Math.min(this.total - 1, index)) / this.size) + 1;
  }

  // Undefined until its page has been fetched.
  row(index) {
    return this.pages.get(this.pageOf(index))?.rows[index % this.size];
  }

  shiftAt(place, length) {
    const share = (place - SheetRows.MARGIN) / (length - 2 * SheetRows.MARGIN);
    return this.extra && Math.round(this.extra * Math.max(0, Math.min(1, share)));
  }

  // The wheel moves row by row. Only a jump of the bar is stretched to the table's length.
  scrolled() {
    const top = this.scroller.scrollTop;
    if (Math.abs(top - this.lastTop) > 3 * this.view) this.shift = this.shiftAt(top, SheetRows.TALLEST);
    this.lastTop = top;
    this.draw(this.offset);
    clearTimeout(this.resting);
    if (this.extra) this.resting = setTimeout(() => this.moveTo(this.offset), 200);
  }

  moveTo(offset) {
    this.shift = this.shiftAt(offset, this.total * this.height);
    this.draw(offset);
    this.scroller.scrollTop = offset - this.shift;
    this.lastTop = this.scroller.scrollTop;
  }

  reveal(index) {
    const top = index * this.height;
    this.moveTo(Math.min(top, Math.max(this.offset, top + this.height - this.view)));
  }

  draw(offset) {
    if (this.total === 0 || !this.table.isConnected) return;
    const from = this.pageOf(offset / this.height - 15);
    const to = this.pageOf((offset + this.view) / this.height + 15);
    const numbers = Array.from({ length: to - from + 1 }, (_, i) => from + i);
    const rowsUpTo = (page) => Math.min(this.total, page * this.size);
    const bodies = [
      this.pad(rowsUpTo(from - 1) * this.height - this.shift),
      ...numbers.map((page) => this.pages.get(page) ?? this.pad((rowsUpTo(page) - rowsUpTo(page - 1)) * this.height)),
      this.pad((this.total - rowsUpTo(to)) * this.height - this.extra + this.shift),
    ];
    // Pages that stay are not moved, since that would take the focus from a cell being edited.
    [...this.table.tBodies].filter((body) => !bodies.includes(body)).forEach((body) => body.remove());
    bodies.reduce((before, body) => (body.isConnected || before.after(body), body), this.table.tHead);
    this.inView = numbers;
    this.onDraw();
    this.fetchMissing();
  }

  pad(height) {
    const body = Object.assign(document.createElement("tbody"), { className: "pad", ariaHidden: "true" });
    body.insertRow().style.height = `${Math.max(0, height)}px`;
    return body;
  }

  // Has these rows fetched too, in sight or not.
  want(from, to) {
    this.wanted = Array.from({ length: this.pageOf(to) - this.pageOf(from) + 1 }, (_, i) => this.pageOf(from) + i);
    this.fetchMissing();
  }

  // One page at a time, so that dragging the bar asks only for where it rests.
  async fetchMissing() {
    const page = [...(this.inView ?? []), ...(this.wanted ?? [])].find((each) => !this.pages.has(each));
    if (!page || this.isFetching || !this.table.isConnected) return;
    this.isFetching = true;
    const address = new URL(this.scroller.dataset.rows, location);
    address.searchParams.set("page", page);
    const html = await fetchPart(address);
    const body = Object.assign(document.createElement("template"), { innerHTML: html ?? "" }).content.querySelector("tbody");
    this.isFetching = false;
    if (!body) return;
    if (body.dataset.columns !== this.first.dataset.columns || Number(body.dataset.page) !== page || body.rows.length === 0) {
      htmx.trigger(document.body, "stale");
    } else {
      this.keep(body);
      this.draw(this.offset);
    }
  }

  keep(body) {
    this.pages.set(Number(body.dataset.page), body);
    for (const [page, old] of this.pages) {
      const isNeeded = old.isConnected || this.wanted?.includes(page) || old.querySelector("form");
      if (this.pages.size > SheetRows.KEPT_PAGES && !isNeeded) this.pages.delete(page);
    }
    if (this.scroller.dataset.marks && body.rows.length > 0) this.mark(body);
  }

  async mark(body) {
    const rows = [...body.rows];
    const earlier = JSON.parse((await fetchPart(`${this.scroller.dataset.marks}?ids=${rows.map((row) => row.dataset.id)}`)) ?? "{}");
    for (const row of rows.filter((each) => each.dataset.id in earlier)) {
      const was = new Map(Object.entries(earlier[row.dataset.id]));
      row.classList.toggle("new", was.size === 0);
      for (const head of this.table.querySelectorAll("[data-column]")) {
        if (!was.has(head.dataset.name)) continue;
        row.cells[head.cellIndex].classList.add("changed");
        row.cells[head.cellIndex].title = `Was: ${was.get(head.dataset.name) || "empty"}`;
      }
    }
  }
}
