// A turn as a person would say it. Nobody turns a piece by 359 degrees.

const arrows = "↑↗→↘↓↙←↖";

/**
 * Where the top of a piece, as it lay in its scan, must point.
 * @param {number} degrees clockwise
 */
export function turnArrow(degrees) {
  return arrows[Math.round(degrees / 45) % 8];
}

/** @param {number} degrees clockwise, from 0 to 360 */
export function turnWords(degrees) {
  const [left, eighths] = [degrees > 180, Math.round(Math.min(degrees, 360 - degrees) / 45)];
  const way = left ? "left" : "right";
  return ["no turn", `a small turn ${way}`, `a quarter turn ${way}`, `nearly a half turn ${way}`, "a half turn"][eighths];
}
