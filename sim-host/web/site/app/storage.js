// The user's files, which last from one visit to the next in IndexedDB.

const STORE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  if (!database) {
    const request = indexedDB.open("lifelet", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
    database = resultOf(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/** @returns {Promise<{ name: string, bytes: Uint8Array }[]>} */
export async function allFiles() {
  return resultOf((await openStore("readonly")).getAll());
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export async function putFile(name, bytes) {
  const store = await openStore("readwrite");
  store.put({ name, bytes });
  // A full disk shows only when the transaction ends.
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}

/** @param {string} name */
export async function deleteFile(name) {
  await resultOf((await openStore("readwrite")).delete(name));
}

/** Asks the browser never to delete the site's data by itself. Returns whether it agrees. */
export async function askToPersist() {
  try {
    return await navigator.storage.persist();
  } catch {
    // A page that is served over plain HTTP has no `navigator.storage`.
    return false;
  }
}
