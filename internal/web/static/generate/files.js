// The design's own files. The browser keeps the latest few, so that a reload finds them again.

/** @typedef {{id: string, file: File}} Kept */

const mostKept = 24;

/**
 * Runs one request on the store.
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>} its result, or undefined if the browser stores nothing
 */
function inStore(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("generator", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = ask(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * Copies a file, since a browser refuses to send one that has changed on disk since it was chosen.
 * @param {File} chosen
 * @returns {Promise<Kept>}
 */
export async function keep(chosen) {
  const bytes = await chosen.arrayBuffer().catch(() => {
    throw new Error(`${chosen.name}: it could not be read; choose it again`);
  });
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6); // which sort by age
  await inStore((store) => store.put({ name: chosen.name, bytes }, id));
  const oldest = (await inStore((store) => store.getAllKeys()))?.at(-mostKept - 1);
  if (oldest) await inStore((store) => store.delete(IDBKeyRange.upperBound(oldest)));
  return { id, file: new File([bytes], chosen.name) };
}

/**
 * @param {string} id
 * @returns {Promise<Kept | undefined>}
 */
export async function recall(id) {
  const stored = await inStore((store) => store.get(id));
  return stored && { id, file: new File([stored.bytes], stored.name) };
}

/** @param {Kept | undefined} kept */
export async function forget(kept) {
  if (kept) await inStore((store) => store.delete(kept.id));
}
