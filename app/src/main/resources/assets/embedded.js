// Inside the frame: tells the site around it how tall the table is.
const tell = () => parent.postMessage({ rowkeepHeight: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
new ResizeObserver(tell).observe(document.body);
addEventListener("message", (event) => event.source === parent && event.data === "rowkeep-height?" && tell());
