// The view editor: moving columns, and adding and removing rules. Each change renews the preview.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-move], [data-add-rule], [data-remove-rule]");
  if (!button) return;
  const { dataset } = button;
  const line = button.closest("tr, .rule");
  if (dataset.move === "up") line.previousElementSibling?.before(line);
  if (dataset.move === "down") line.nextElementSibling?.after(line);
  if (dataset.move) button.focus();
  if ("removeRule" in dataset) {
    line.parentElement.parentElement.querySelector("[data-add-rule]").focus();
    line.remove();
  }
  if ("addRule" in dataset) {
    const rules = document.getElementById(dataset.addRule + "s");
    rules.append(document.getElementById("new-" + dataset.addRule).content.cloneNode(true));
    rules.lastElementChild.querySelector("select").focus();
  }
  document.getElementById("choices").dispatchEvent(new Event("input"));
});
