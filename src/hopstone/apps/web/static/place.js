// Keeping the reader's place on a long view.

const REST = 200; // ms without scrolling
const CLEAR = 64; // px at the top of the window, where a bar may cover the text

let arriving;

export function afterScrolling(act) {
  let timer;
  addEventListener("hashchange", () => clearTimeout(timer));
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(act, REST);
  });
}

/** Scroll there, and keep the view tall enough for that until all of it has loaded. */
export function returnTo(main, scroll) {
  const release = () => {
    arriving?.disconnect();
    main.style.minHeight = "";
  };
  const isLoading = () => main.querySelector("[aria-busy]");
  release();
  if (scroll && isLoading()) {
    main.style.minHeight = `${scroll + innerHeight}px`;
    arriving = new MutationObserver(() => isLoading() || release());
    arriving.observe(main, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  }
  scrollTo(0, scroll);
}

export function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > CLEAR && top < innerHeight;
}

/** Tab goes on from what the reader is looking at, and not from a focus that was left far above it. */
export function tabFromSight(main) {
  addEventListener("keydown", ({ key, shiftKey }) => {
    if (key !== "Tab" || shiftKey) return;
    const before = scrollY;
    requestAnimationFrame(() => {
      if (before - scrollY < CLEAR || !main.contains(document.activeElement)) return;
      const passed = document.activeElement;
      scrollTo(0, before);
      const follows = (each) => passed.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING;
      const stops = [...main.querySelectorAll("a[href], button, summary, input, .sentence")];
      stops.find((each) => follows(each) && isInSight(each))?.focus({ preventScroll: true });
    });
  });
}
