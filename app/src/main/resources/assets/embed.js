// On the site that embeds a published table: fits each frame to its table. The table works without it.
(() => {
  const frames = () => [...document.querySelectorAll("iframe[data-rowkeep]")];
  addEventListener("message", ({ source, data }) => {
    const frame = frames().find((each) => each.contentWindow === source);
    if (!frame || !Number.isFinite(data?.rowkeepHeight)) return;
    frame.style.height = data.rowkeepHeight + "px";
  });
  for (const frame of frames()) {
    frame.contentWindow?.postMessage("rowkeep-height?", "*");
    // The next page of rows starts at the frame's top, which may be out of view.
    frame.addEventListener("load", () => {
      if (document.activeElement === frame && frame.getBoundingClientRect().top < 0) frame.scrollIntoView();
    });
  }
})();
