// The columns of a table's grid: their widths, which this browser keeps, their order, and the frozen key.
class SheetColumns {
  static NARROWEST = 56;
  static frozen = new CSSStyleSheet();

  constructor(scroller) {
    this.scroller = scroller;
    this.table = scroller.querySelector("table");
    this.heads = [...this.table.querySelectorAll("[data-column]")];
    this.store = `widths ${scroller.dataset.table}`;
    this.chosen = JSON.parse(localStorage.getItem(this.store) ?? "{}");
    // The first page decides, so that later ones do not move the columns.
    this.fitted = this.heads.map((head) => Math.ceil(head.getBoundingClientRect().width));
    this.lead = this.table.tHead.rows[0].cells[0];
    this.lead.style.width = `${Number(this.table.ariaRowCount).toLocaleString().length + 3}ch`;
    this.table.classList.add("fixed");
    document.adoptedStyleSheets = [SheetColumns.frozen];
    this.layOut();
    this.heads.forEach((head) => (this.letResize(head), head.draggable && this.letDrag(head)));
  }

  // A key stays in sight only while it leaves room for the rest.
  layOut() {
    this.heads.forEach((head, i) => (head.style.width = `${this.chosen[head.dataset.column] ?? this.fitted[i]}px`));
    let left = this.lead.offsetWidth;
    let rules = "";
    for (const head of this.heads.filter((each) => each.dataset.key)) {
      if (left + head.offsetWidth > this.scroller.clientWidth / 2) break;
      rules += `.sheet tr > :nth-child(${head.cellIndex + 1}) { position: sticky; left: ${left}px; --frozen: 1; }`;
      left += head.offsetWidth;
    }
    SheetColumns.frozen.replaceSync(rules);
    this.frozenWidth = left;
  }

  reveal(column) {
    const head = this.heads[column];
    if (getComputedStyle(head).left !== "auto") return;
    const least = head.offsetLeft + head.offsetWidth - this.scroller.clientWidth;
    this.scroller.scrollLeft = Math.min(head.offsetLeft - this.frozenWidth, Math.max(this.scroller.scrollLeft, least));
  }

  resize(head, width) {
    this.chosen[head.dataset.column] = width && Math.max(SheetColumns.NARROWEST, Math.round(width));
    localStorage.setItem(this.store, JSON.stringify(this.chosen));
    this.layOut();
  }

  letResize(head) {
    const edge = head.querySelector(".edge");
    edge.addEventListener("pointerdown", (down) => {
      const start = head.offsetWidth - down.clientX;
      down.preventDefault();
      edge.setPointerCapture(down.pointerId);
      edge.onpointermove = ({ clientX }) => this.resize(head, start + clientX);
    });
    edge.addEventListener("lostpointercapture", () => (edge.onpointermove = null));
    edge.addEventListener("dblclick", () => this.resize(head, undefined));
  }

  letDrag(head) {
    const isBefore = ({ clientX }) => clientX < head.getBoundingClientRect().left + head.offsetWidth / 2;
    head.addEventListener("dragstart", (event) => {
      if (head.querySelector(".edge").onpointermove) event.preventDefault();
      else this.dragged = head;
    });
    head.addEventListener("dragend", () => (this.dragged = null));
    head.addEventListener("dragleave", () => delete head.dataset.drop);
    head.addEventListener("dragover", (event) => {
      if (!this.dragged) return;
      event.preventDefault();
      head.dataset.drop = isBefore(event) ? "before" : "after";
    });
    head.addEventListener("drop", (event) => {
      event.preventDefault();
      delete head.dataset.drop;
      const after = isBefore(event) ? head.previousElementSibling : head;
      if (after === this.dragged || after === this.dragged.previousElementSibling) return;
      const path = `${this.scroller.dataset.table}/columns/${this.dragged.dataset.column}/move`;
      htmx.ajax("post", path, { source: this.dragged, values: { after: after.dataset.column ?? "" }, swap: "none" });
    });
  }
}
