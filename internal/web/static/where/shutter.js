import { jpegOf, openCamera, snapshot } from "../lib/camera.js";
import { h } from "../lib/dom.js";

/** @import {Point} from "../types.js" */

/** The live camera, which takes a photo when it is tapped. */
export class Shutter {
  #video;
  #take;

  /**
   * @param {HTMLVideoElement} video
   * @param {(photo: File, tapped?: Point) => unknown} take
   */
  constructor(video, take) {
    this.#video = video;
    this.#take = take;
    this.element = h("div.camera", video, { onclick: (/** @type {MouseEvent} */ event) => this.snap(this.#inFrame(event)) });
  }

  /**
   * @param {AbortSignal} signal stops the camera
   * @param {(photo: File, tapped?: Point) => unknown} take
   */
  static async open(signal, take) {
    return new Shutter(await openCamera(signal), take);
  }

  /** A video that has been hidden or moved may have paused. */
  resume() {
    return this.#video.play();
  }

  /** @param {Point} [tapped] */
  async snap(tapped) {
    await this.#take(await jpegOf(snapshot(this.#video), "the camera's picture"), tapped);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #inFrame({ clientX, clientY }) {
    const { videoWidth, videoHeight } = this.#video;
    const { x, y, width, height } = this.#video.getBoundingClientRect();
    const scale = Math.min(width / videoWidth, height / videoHeight);
    return [videoWidth / 2 + (clientX - x - width / 2) / scale, videoHeight / 2 + (clientY - y - height / 2) / scale];
  }
}
