// Times a tap, from the touch to the last frame that changed the page's text or its drawing.
// It knows nothing of how the page is updated: whole, in parts, or without a request.
(() => {
  let tap = null;
  let frameAsked = false;

  const shown = () =>
    document.body.innerText + (document.querySelector("[role=application] svg")?.outerHTML ?? "");

  // Chromium tells when the frame that first holds a marked text is presented.
  function markFrame() {
    const mark = document.createElement("div");
    mark.setAttribute("elementtiming", "frame");
    mark.style.cssText = "position: fixed; inset: 0; width: 2em; height: 2em; contain: strict; pointer-events: none";
    mark.textContent = ".";
    tap.mark?.remove();
    Object.assign(tap, { mark, painted: null });
    document.documentElement.append(mark);
  }

  new PerformanceObserver((entries) => {
    for (const { element, renderTime } of entries.getEntries()) {
      if (element && element === tap?.mark) tap.painted = renderTime;
    }
  }).observe({ type: "element" });

  function checkNextFrame() {
    if (!tap?.touched || frameAsked) return;
    frameAsked = true;
    requestAnimationFrame(() => {
      frameAsked = false;
      if (!tap) return;
      const before = tap.shown;
      tap.shown = shown();
      if (tap.shown !== before) markFrame();
    });
  }

  new MutationObserver(checkNextFrame)
    .observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  // A style sheet alone can show what a box, a fragment or a popover stands for.
  for (const type of ["change", "hashchange", "toggle"]) addEventListener(type, checkNextFrame, true);
  addEventListener("pointerdown", ({ timeStamp }) => { if (tap) tap.touched = timeStamp; }, true);

  const frame = () => new Promise(requestAnimationFrame);

  window.stopwatch = {
    // The frames of any scrolling that led up to the tap are let through first.
    async arm() {
      await frame();
      await frame();
      tap = { shown: shown() };
    },
    // The milliseconds, or null until the screen has changed and then stayed still for so long.
    read(still) {
      if (!tap.painted || performance.now() - tap.painted < still) return null;
      const { mark, touched, painted } = tap;
      tap = null;
      mark.remove();
      return painted - touched;
    },
  };
})();
