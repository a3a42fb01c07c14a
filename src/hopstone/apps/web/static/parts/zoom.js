// Buttons, and a pinch, that fit a drawing to its frame or change its size.

import { button, h } from "../dom.js";

const [LEAST, MOST, STEP] = [0.1, 3, 1.4];

/** The frame, with its controls. */
export function zoomable(frame) {
  const picture = () => frame.querySelector("svg");
  const scale = () => picture().getBoundingClientRect().width / picture().viewBox.baseVal.width;

  function zoom(wanted) {
    const [before, middle] = [
      scale(),
      [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2],
    ];
    frame.classList.add("zoomed");
    frame.style.setProperty("--scale", Math.min(Math.max(wanted, Math.min(LEAST, fitting())), MOST));
    const growth = scale() / before;
    frame.scrollTo(middle[0] * growth - frame.clientWidth / 2, middle[1] * growth - frame.clientHeight / 2);
  }

  function fitting() {
    const { width, height } = picture().viewBox.baseVal;
    const { maxHeight } = getComputedStyle(frame);
    return Math.min((frame.clientWidth - 2) / width, ((parseFloat(maxHeight) || frame.clientHeight) - 2) / height, 1);
  }

  let pinch;
  const spread = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  frame.addEventListener("touchstart", ({ touches }) => touches.length === 2 && (pinch = scale() / spread(touches)), {
    passive: true,
  });
  frame.addEventListener("touchmove", ({ touches }) => touches.length === 2 && zoom(pinch * spread(touches)), {
    passive: true,
  });

  const controls = h(
    "p.zoom",
    button("", "−", () => zoom(scale() / STEP), { "aria-label": "Zoom out" }),
    button("", "+", () => zoom(scale() * STEP), { "aria-label": "Zoom in" }),
    button("", "Fit", () => zoom(fitting())),
  );
  return h("div.zoomable", frame, controls);
}
