// The template forms, and outputs that fit their box. It uses "on" of app.js.
const setting = (name) => document.getElementById("setting-" + name);
const galleryChoices = () => [...document.getElementsByName("gallery")];

function showColours() {
  for (const picker of document.querySelectorAll("[data-picks]")) {
    const name = picker.dataset.picks;
    const own = setting("design").value.match(new RegExp(`^${name}: *["']?(#?\\w+)`, "m"))?.[1];
    const digits = (setting(name).value || own || "").trim().replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
    if (/^[\da-f]{6}$/i.test(digits)) picker.value = "#" + digits;
  }
}
on("click", '[name="gallery"]', (choice, event) => {
  const isBuiltIn = galleryChoices().some(({ dataset }) => dataset.layers === setting("design").value);
  if (isBuiltIn || confirm("Replace your own text with this design?")) setting("design").value = choice.dataset.layers;
  else event.preventDefault();
});
on("input", "#setting-design", (text) => galleryChoices().forEach((each) => (each.checked = each.dataset.layers === text.value)));
on("input", "#shape", (shape) => (setting("size").value = shape.value));
on("input", "[data-picks]", (picker) => (setting(picker.dataset.picks).value = picker.value));
on("input", "#designer", showColours);
// An address is fetched once it is whole, not while it is typed.
setting("logo")?.addEventListener("input", (event) => event.stopPropagation());

on("click", "[data-insert]", ({ dataset }) => {
  const text = document.getElementById(dataset.into);
  text.setRangeText(dataset.insert, text.selectionStart, text.selectionEnd, "end");
  text.focus();
});

// Nothing inside a sandbox can be measured. An SVG tells its size as a picture; a page gets a laptop's width.
const PAGE_WIDTH = 1100;
async function fit(box) {
  const frame = box.firstElementChild;
  let [width, height] = [PAGE_WIDTH, 0];
  if (box.dataset.fits === "svg") {
    const picture = Object.assign(new Image(), { src: frame.src });
    await picture.decode().catch(() => {});
    [width, height] = [picture.naturalWidth || PAGE_WIDTH, picture.naturalHeight];
  }
  new ResizeObserver(() => {
    const scale = Math.min(box.clientWidth / width, height ? box.clientHeight / height : Infinity);
    Object.assign(frame.style, { width: width + "px", height: (height || box.clientHeight / scale) + "px", scale });
  }).observe(box);
}
htmx.onLoad((part) => {
  showColours();
  part.querySelectorAll('[data-fits="svg"], [data-fits="html"]').forEach(fit);
  // A column that is clicked before the text goes at its end.
  if (part.matches("body")) setting("file")?.setSelectionRange(1e7, 1e7);
});
