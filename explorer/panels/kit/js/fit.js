// Opens a panel within the height that a notebook has on a 1280 × 720 projector.
//
// Each view is laid out to fit. Where notes or a long caption take more room, the pictures give
// some up. Their text keeps its size. Once the user takes hold of the panel, nothing more moves.

const MOST_HEIGHT = 600;
/** In a narrower panel the pictures take a row each, and no fit is possible. */
const LEAST_WIDTH = 760;
const LEAST_SCALE = 0.6;
const STEP = 0.02;
/** These come and go, or have a place of their own on the screen. */
const APART =
  ":scope > .ex-beneath, :scope > * > :is(.ex-more, .ex-error, .ex-notice, .ex-earlier), :scope > .ex-stage .ex-folded";

/**
 * @param {import("./host.js").Host} host
 * @param {HTMLElement} panel
 */
export function fitToProjector(host, panel) {
  let frame = 0;
  function fit() {
    const apart = Array.from(panel.querySelectorAll(APART), (el) => el.clientHeight);
    const most = MOST_HEIGHT + apart.reduce((a, b) => a + b, 0);
    const before = host.scale;
    for (host.scale = 1; ; host.scale -= STEP) {
      for (const picture of host.pictures) picture.resize();
      const { width, height } = panel.getBoundingClientRect();
      if (height <= most || width < LEAST_WIDTH || host.scale < LEAST_SCALE + STEP / 2) break;
    }
    if (host.scale !== before) for (const picture of host.pictures) picture.redraw();
  }
  const resized = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  });
  const stop = () => {
    resized.disconnect();
    cancelAnimationFrame(frame);
  };
  resized.observe(panel);
  for (const type of ["pointerdown", "keydown", "drop", "change"]) {
    panel.addEventListener(type, stop, true);
  }
  host.root.addEventListener("pointermove", () => host.status.busy || stop());
  host.on("close", stop);
}
