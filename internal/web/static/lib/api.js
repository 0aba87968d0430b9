import { h } from "./dom.js";

/** A refusal by the server. The generator's also name the setting at fault, and a value to try. */
export class Refusal extends Error {
  /** @param {{error: string, setting?: string, try?: string}} body */
  constructor(body) {
    super(body.error);
    this.setting = body.setting;
    this.suggestion = body.try;
  }
}

// A server whose computer has gone to sleep, or has left the network, never fails a request. So a long wait checks on it.
const checkEvery = 4000; // ms
const longestSilence = 16_000; // ms
/** @type {Promise<boolean> | undefined} */
let check;

/** All the requests that are waiting share one check. */
function serverAnswers() {
  check ??= fetch("/api/app", { signal: AbortSignal.timeout(longestSilence) }).then(() => true, () => false).finally(() => (check = undefined));
  return check;
}

/**
 * @param {string} method
 * @param {string} route what follows /api/
 * @param {unknown} [body] sent as JSON, unless it is a Blob or a form
 * @param {AbortSignal} [signal] also stops the server's work
 */
export async function send(method, route, body, signal) {
  const raw = body === undefined || body instanceof Blob || body instanceof FormData;
  const lost = new AbortController();
  /** @type {Response | undefined} */
  let response;
  const watch = setInterval(async () => {
    if (!(await serverAnswers()) && !response) lost.abort();
  }, checkEvery);
  try {
    response = await fetch(`/api/${route}`, { method, signal: signal ? AbortSignal.any([signal, lost.signal]) : lost.signal, body: raw ? body : JSON.stringify(body) });
  } catch (error) {
    signal?.throwIfAborted();
    throw new Error("Puzzler does not answer. Check that it is still running in the terminal, then try again.", { cause: error });
  } finally {
    clearInterval(watch);
  }
  if (response.ok) return response;
  throw new Refusal(await response.json().catch(() => ({ error: `Puzzler refused the request (${response.status}).` })));
}

/**
 * Sends a request and returns its JSON.
 * @param {Parameters<typeof send>} request
 * @returns {Promise<any>}
 */
export async function call(...request) {
  return (await send(...request)).json();
}

/**
 * Refuses a file before it is sent, since a browser may not read a refusal that comes in the middle of an upload.
 * @param {File} file
 * @param {number} most bytes
 */
export function checkSize(file, most) {
  if (file.size > most) throw new Error(`${file.name} is over the limit of ${most / 2 ** 20} MiB; save it smaller or in parts`);
}

/**
 * Hands a reply to the browser's downloads.
 * @param {Response} response
 */
export async function save(response) {
  const [, encoded, plain] = /filename(?:\*=utf-8''(.*)|="?(.*?)"?$)/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: encoded ? decodeURIComponent(encoded) : plain }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} url */
export async function loadImage(url) {
  const image = new Image();
  image.src = url;
  await image.decode().catch(() => {
    throw new Error("A picture could not be loaded. Check that puzzler is still running, then reload the page.");
  });
  return image;
}
