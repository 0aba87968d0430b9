// A dialog opens and closes under the finger. Nothing may act on a tap that was meant for what was there before.

const doubleTapTime = 500; // ms
const doubleTapReach = 40; // CSS px
const reflex = 250; // ms: nobody reads anything in less

/** @typedef {{x: number, y: number, time: number, layer: Element | null}} Press */

const topLayer = () => document.querySelector("dialog[open]");

export function ignoreStrayTaps() {
  /** @type {Press | undefined} */
  let press;
  let stray = false;
  addEventListener("pointerdown", (event) => {
    const before = press;
    press = { x: event.clientX, y: event.clientY, time: event.timeStamp, layer: topLayer() };
    stray = before !== undefined && before.layer !== press.layer &&
      press.time - before.time < doubleTapTime && Math.hypot(press.x - before.x, press.y - before.y) < doubleTapReach;
    if (stray) event.stopPropagation();
  }, { capture: true });
  // A finger's mouse events follow its release, by which time a canvas may have opened a dialog.
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    addEventListener(type, (event) => {
      const byPointer = event.detail > 0;
      if (!byPointer || !press || (!stray && press.layer === topLayer())) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
  }
}

/**
 * Returns a test for the second click of a double-click, for a button whose action changes what it would act on.
 * @returns {(event: MouseEvent) => boolean}
 */
export function repeatedClicks() {
  let taken = -Infinity;
  return ({ detail, timeStamp }) => {
    if (detail > 0 && timeStamp - taken < (detail > 1 ? 2 * doubleTapTime : reflex)) return true;
    taken = detail > 0 ? timeStamp : -Infinity;
    return false;
  };
}
