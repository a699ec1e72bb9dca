// Editing a detached table in its cells. A refused value stays in its field, with the reason.
class SheetEditor {
  constructor(cells) {
    this.cells = cells;
    const table = cells.table;
    table.addEventListener("dblclick", ({ target }) => target.matches("tr[data-id] > td, td > span") && this.key("F2"));
    table.addEventListener("click", (event) => {
      if (!event.target.matches("td > [type=checkbox]")) return;
      event.preventDefault();
      this.key("Enter");
    });
    table.addEventListener("htmx:afterSwap", () => cells.paint());
  }

  // Gives whether the key meant something.
  key(key) {
    const cell = this.cells.cell;
    const tick = cell.querySelector(":scope > [type=checkbox]");
    const erases = key === "Delete" || key === "Backspace";
    if (key.length > 1 && key !== "Enter" && key !== "F2" && !erases) return false;
    if (!("edit" in cell.dataset)) this.cells.open(cell.parentElement);
    else if (erases) this.save(this.field(cell, ""));
    else if (key.length === 1) this.field(cell, key);
    else if (key === "Enter" && tick) this.save(this.field(cell, String(!tick.defaultChecked)));
    else if (key === "Enter" || key === "F2") this.field(cell, null);
    return true;
  }

  // With null it starts on the cell's value, which for a date is in a picker.
  field(cell, text) {
    cell.querySelector("form")?.remove();
    const form = document.getElementById("cell-editor").content.firstElementChild.cloneNode(true);
    const input = form.elements.text;
    const head = this.cells.columns.heads[cell.cellIndex - 1];
    const isDay = text === null && "day" in cell.dataset;
    const was = (isDay ? cell.dataset.day : cell.dataset.edit).slice(1);
    Object.assign(input, { type: isDay ? "date" : "text", ariaLabel: head.dataset.name, value: text ?? was });
    form.setAttribute("hx-post", `${form.getAttribute("hx-post")}/rows/${cell.parentElement.dataset.id}/columns/${head.dataset.column}`);
    form.dataset.was = was;
    input.addEventListener("keydown", (event) => this.typed(event, form));
    // Not when only the window has lost the focus, as it does to a date picker.
    input.addEventListener("blur", () => setTimeout(() => document.activeElement !== input && form.isConnected && this.save(form, true)));
    cell.append(form);
    htmx.process(form);
    input.focus();
    return form;
  }

  typed(event, form) {
    const step = { Enter: [1, 0], Tab: [0, event.shiftKey ? -1 : 1], Escape: [0, 0] }[event.key];
    if (!step || (event.key === "Tab" && event.target.type === "date") || event.isComposing) return;
    event.preventDefault();
    if (event.key === "Escape") form.remove();
    else this.save(form);
    this.cells.table.focus({ preventScroll: true });
    this.cells.move(...step);
  }

  save(form, onlyIfNew = false) {
    const input = form.elements.text;
    if (onlyIfNew && input.value === form.dataset.sent) return;
    if (input.value === form.dataset.was && input.validity.valid) return form.remove();
    form.dataset.sent = input.value;
    form.requestSubmit();
    if (!onlyIfNew) this.cells.table.focus({ preventScroll: true });
  }
}
