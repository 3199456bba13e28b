// The player's own files in IndexedDB, and those that are dropped on the page, picked for it or downloaded.
"use strict";

/** The game reads and writes within a frame, so all files are also held here. `ready` never fails. */
function userFiles() {
  const STORE = "files";
  const held = new Map(), unstored = [];
  /** The paths whose last write the browser has yet to store, or has refused. */
  const pending = new Set();
  let database;

  const result = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  async function load() {
    const opening = indexedDB.open("bb-engine");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await result(opening);
    const store = database.transaction(STORE).objectStore(STORE);
    const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    paths.forEach((path, at) => held.set(path, contents[at]));
  }

  /** Each copy of the page tells the others, so that none takes a name that another has used. */
  const others = new BroadcastChannel("bb-engine files");
  function hear({ path, bytes, isStored }) {
    if (bytes) held.set(path, bytes), pending.add(path);
    else if (isStored) pending.delete(path);
    else held.delete(path), pending.delete(path);
  }
  const tell = (news) => (hear(news), others.postMessage(news));
  others.onmessage = ({ data }) => hear(data);

  /** With no bytes, it removes the file. */
  function change(path, bytes) {
    tell({ path, bytes });
    const refused = () => bytes && unstored.push(path);
    try {
      const transaction = database.transaction(STORE, "readwrite"), store = transaction.objectStore(STORE);
      transaction.onabort = refused;
      transaction.oncomplete = () => held.get(path) === bytes && tell({ path, isStored: true });
      if (bytes) store.put(bytes, path);
      else store.delete(path);
      // The page may be closing.
      transaction.commit?.();
    } catch {
      refused();
    }
  }

  return {
    // A page that could not read the files must not write over them.
    ready: load().catch(() => (database = undefined)),
    names: () => [...held.keys()],
    read: (path) => held.get(path),
    write: change,
    remove: (path) => held.has(path) && (change(path), true),
    isPending: (path) => pending.has(path),
    takeUnstored: () => unstored.splice(0),
  };
}

/** Each drop is queued as `Batch` in `backend/web/dropped.rs`, with the `contents` of its files. */
function listenForFiles(picker) {
  /** The engine's `limits::FILE_BYTES` and `limits::ARCHIVE_FILES`, for all of one drop. */
  const MOST_MIB = 256, MOST_FILES = 65535;
  const drops = [];

  /** Adds a path, and a way to its `File`, for each file in or under an entry. */
  async function gather(entry, found) {
    if (entry.isFile) return found.push([entry.fullPath.slice(1), () => new Promise((...ends) => entry.file(...ends))]);
    const reader = entry.createReader();
    const more = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    for (let some; found.length <= MOST_FILES && (some = await more()).length;) {
      for (const inner of some) if (!inner.name.startsWith(".")) await gather(inner, found);
    }
  }

  /** Each of `things` is a `File` or a folder's entry. */
  async function take(things) {
    const found = [], drop = { tops: things.map((thing) => thing.name), files: [], contents: [] };
    for (const thing of things) {
      if (thing instanceof File) found.push([thing.name, () => thing]);
      else await gather(thing, found);
    }
    let room = MOST_MIB << 20;
    for (const [path, open] of found) {
      try {
        if (found.length > MOST_FILES) throw new Error(`the drop is over the limit of ${MOST_FILES} files`);
        const file = await open();
        if (file.size > room) throw new Error(`it is over the limit of ${MOST_MIB} MiB`);
        room -= file.size;
        drop.contents.push(new Uint8Array(await file.arrayBuffer()));
        drop.files.push([path, null]);
      } catch (error) {
        drop.files.push([path, error.message]);
      }
    }
    if (things.length) drops.push(drop);
  }

  // Otherwise the browser leaves the game to show the file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const things = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? entry : item.getAsFile();
    });
    take(things.filter(Boolean));
  });
  picker.addEventListener("change", () => take([...picker.files]).then(() => (picker.value = "")));

  return { next: () => drops.shift(), pick: () => picker.click() };
}

function offerDownload(name, bytes) {
  /** Some browsers read the address only once the player has said where to save it. */
  const KEPT_MILLISECONDS = 60_000;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}
