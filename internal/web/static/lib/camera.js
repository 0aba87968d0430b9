import { h } from "./dom.js";

/** @type {Record<string, string>} */
const troubles = {
  NotAllowedError: "The browser may not use the camera. Allow it in the address bar, or choose a photo.",
  NotFoundError: "There is no camera on this device. Choose a photo instead.",
  NotReadableError: "The camera is in use by another program. Close that one, or choose a photo.",
};

/**
 * Starts the camera, the rear one if there are two. It runs until the signal fires.
 * @param {AbortSignal} signal
 */
export async function openCamera(signal) {
  if (!navigator.mediaDevices) throw new Error("Browsers allow a live camera only on localhost or HTTPS. Take a photo instead.");
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: { ideal: 1920 } } }).catch((error) => {
    throw new Error(troubles[error.name] ?? `The camera did not start: ${error.message}`);
  });
  const stop = () => stream.getTracks().forEach((track) => track.stop());
  if (signal.aborted) stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);
  const video = h("video", { playsinline: true, "aria-label": "What the camera sees" });
  video.muted = true;
  video.srcObject = stream;
  await video.play();
  return video;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 * @returns {Promise<File>}
 */
export function jpegOf(canvas, name) {
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(new File([blob], name, { type: "image/jpeg" })) : reject(new Error("The camera gives no picture."))), "image/jpeg", 0.9);
  });
}

/** @param {HTMLVideoElement} video */
export function snapshot(video) {
  if (video.srcObject instanceof MediaStream && !video.srcObject.active) throw new Error("The camera has stopped. Is it still plugged in?");
  const canvas = h("canvas", { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  return canvas;
}
