import { jpegOf } from "../lib/camera.js";
import { h } from "../lib/dom.js";

/** Paints hills at sunset, as a picture to try the generator on. */
export function examplePicture() {
  const [width, height] = [2400, 1600];
  const canvas = h("canvas", { width, height });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const sky = ctx.createLinearGradient(0, 0, 0, 0.62 * height);
  ["#3d4fa1", "#b668a8", "#f58f6e", "#ffd98a"].forEach((colour, i) => sky.addColorStop(i / 3, colour));
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, width, height);
  for (const [radius, colour] of Object.entries({ 150: "#fff6d6", 230: "#fff6d640", 340: "#fff6d622" })) {
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.arc(0.66 * width, 0.42 * height, Number(radius), 0, 2 * Math.PI);
    ctx.fill();
  }
  ["#d9788a", "#9a5f96", "#5c5591", "#2f5d7c", "#17505c"].forEach((colour, ridge) => {
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.moveTo(0, height);
    for (let x = 0; x <= width; x += 8) {
      const wave = [1, 2.3, 5.1, 11.7].reduce((sum, pitch) => sum + Math.sin((pitch * x) / 310 + 2.4 * ridge * pitch) / pitch ** 1.2, 0);
      ctx.lineTo(x, height * (0.53 + 0.095 * ridge) + 62 * wave);
    }
    ctx.lineTo(width, height);
    ctx.fill();
  });
  return jpegOf(canvas, "sunset.jpg");
}
