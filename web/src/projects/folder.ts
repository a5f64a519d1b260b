// Keeps a project and a folder on disk the same, in browsers that can write to one.

import { effect, signal } from "@preact/signals";

import { areSameBytes, toBlob } from "../base/bytes";
import { type Files, Refusal, ask, pageProblem } from "../engine/ask";
import { notice } from "../parts/Notice";
import { askToChoose } from "../parts/Question";
import { word } from "../words/word";
import type { LinkedFolder } from "./database";
import { commit, files, inOrder } from "./files";
import { projectId, record, updateRecord } from "./open";
import { DECK_FILE, isIgnored, nameOf, readFiles } from "./paths";

const WRITING = { mode: "readwrite" };

// Only Chromium has these, so TypeScript's own declarations lack them.
declare global {
  interface Window {
    showDirectoryPicker?: (options: typeof WRITING) => Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission(options: typeof WRITING): Promise<PermissionState>;
    requestPermission(options: typeof WRITING): Promise<PermissionState>;
  }
}

export const canWriteFolders = (): boolean => Boolean(window.showDirectoryPicker);
/**
 * Whether the folder lacks some changes and the user must act. The browser asks for write access anew in each visit.
 */
export const isFolderBehind = signal(false);

const stampOf = (file?: File): string | undefined => file && `${file.lastModified} ${file.size}`;

/** Asks the user for a folder. Returns `null` if the user cancels. */
export async function pickFolder(): Promise<FileSystemDirectoryHandle | null> {
  return (await window.showDirectoryPicker?.(WRITING).catch(() => null)) ?? null;
}

export async function listFolder(
  folder: FileSystemDirectoryHandle,
  start = "",
  found = new Map<string, File>(),
): Promise<Map<string, File>> {
  for await (const [name, entry] of folder.entries()) {
    const path = start + name.normalize();
    // The browser's own `.crswap` files come and go while it writes.
    if (isIgnored(`${path}/`) || path.endsWith(".crswap")) continue;
    if (entry instanceof FileSystemDirectoryHandle) await listFolder(entry, `${path}/`, found);
    else found.set(path, await (entry as FileSystemFileHandle).getFile());
  }
  return found;
}

/** Writes a file and returns its new stamp. Without bytes, removes the file. */
async function write(
  root: FileSystemDirectoryHandle,
  path: string,
  bytes: Uint8Array | undefined,
): Promise<string | undefined> {
  let folder = root;
  for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
  const handle = await folder.getFileHandle(nameOf(path), { create: true });
  if (!bytes) {
    await folder.removeEntry(nameOf(path));
    return undefined;
  }
  const stream = await handle.createWritable();
  await stream.write(toBlob(bytes, ""));
  await stream.close();
  return stampOf(await handle.getFile());
}

/** Returns the files that have changed on disk and differ from the page's. A deleted file is `null`. */
async function changesOnDisk(
  { stamps }: LinkedFolder,
  listed: Map<string, File>,
): Promise<Map<string, Uint8Array | null>> {
  const touched = await readFiles([...listed].filter(([path, file]) => stamps[path] !== stampOf(file)));
  const gone = Object.keys(stamps).filter((path) => !listed.has(path) && !isIgnored(path) && files.peek().has(path));
  const changed = [...touched].filter(([path, bytes]) => !areSameBytes(bytes, files.peek().get(path)));
  return new Map<string, Uint8Array | null>([...changed, ...gone.map((path) => [path, null] as const)]);
}

/** Applies the folder's changes to the project. Returns false if that project is closed or the user cancels. */
function importChanges(id: string, incoming: Map<string, Uint8Array | null>): Promise<boolean> {
  return inOrder(async () => {
    if (projectId.peek() !== id) return false;
    const conflicts = record.peek()?.folder?.unwritten.filter((path) => incoming.has(path)) ?? [];
    if (conflicts.length > 0) {
      const choice = await askToChoose(word("folderClash"), conflicts.join(", "), [
        word("takeFolder"),
        word("keepPage"),
      ]);
      if (choice === null) return false;
      const keepsPageVersion = choice === 1;
      if (keepsPageVersion) {
        for (const path of conflicts) incoming.delete(path);
      }
    }
    if (incoming.size > 0) await ask({ ask: "put" }, {}, incoming);
    commit(incoming);
    return true;
  });
}

/** Records that the folder and the page agree on some files, unless the page has changed them since. */
function markInSync(id: string, stamps: Map<string, string | undefined>, contents: Files): void {
  const folder = record.peek()?.folder;
  if (!folder || projectId.peek() !== id) return;
  const all = Object.entries({ ...folder.stamps, ...Object.fromEntries(stamps) }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const unwritten = folder.unwritten.filter(
    (path) => !stamps.has(path) || files.peek().get(path) !== contents.get(path),
  );
  updateRecord({ folder: { ...folder, stamps: Object.fromEntries(all), unwritten } });
}

/** Reads the folder's changes, and then writes the page's. Returns whether the two are in sync. */
async function synchronize(): Promise<boolean> {
  const { folder, id = "" } = record.peek() ?? {};
  if (!folder) return true;
  if ((await folder.handle.queryPermission(WRITING)) !== "granted") return false;
  const listed = await listFolder(folder.handle);
  if (DECK_FILE in folder.stamps && !listed.has(DECK_FILE)) throw new Error("the folder has no project");
  const incoming = await changesOnDisk(folder, listed);
  if (!(await importChanges(id, incoming))) return projectId.peek() !== id;

  const contents = files.peek();
  const due =
    record.peek()?.folder?.unwritten.filter((path) => incoming.get(path) !== (contents.get(path) ?? null)) ?? [];
  const others = [...listed.keys(), ...Object.keys(folder.stamps)].filter((path) => !due.includes(path));
  markInSync(id, new Map(others.map((path) => [path, stampOf(listed.get(path))])), contents);
  // Files are removed first, since `wolf.JPG` and `wolf.jpg` are one file on Windows and macOS.
  due.sort((one, other) => Number(contents.has(one)) - Number(contents.has(other)));
  for (const path of due) {
    const stamp = await write(folder.handle, path, contents.get(path));
    markInSync(id, new Map([[path, stamp]]), contents);
  }
  return true;
}

let running = Promise.resolve();
let isDue = false;

function synchronizeSoon(): void {
  if (isDue || !record.peek()?.folder) return;
  isDue = true;
  running = running.then(async () => {
    isDue = false;
    const isInSync = await synchronize().catch(() => {
      notice.value = { problems: [pageProblem("folder-failed")] };
      return false;
    });
    isFolderBehind.value = !isInSync;
  });
}

/** Links the open project to a folder. `listed` are the folder's files, which the project was read from. */
export function linkFolder(handle: FileSystemDirectoryHandle, listed: Map<string, File>): void {
  const stamps = Object.fromEntries([...listed].map(([path, file]) => [path, stampOf(file) ?? ""]));
  updateRecord({ folder: { handle, stamps, unwritten: [...files.peek().keys()].filter((path) => !listed.has(path)) } });
  synchronizeSoon();
}

/** Only an empty folder is taken, so that nothing in it can be lost. */
export async function saveToFolder(): Promise<void> {
  const handle = await pickFolder();
  if (!handle) return;
  if ((await listFolder(handle)).size > 0) throw new Refusal([pageProblem("folder-not-empty")]);
  linkFolder(handle, new Map());
}

export async function allowFolder(): Promise<void> {
  await record.peek()?.folder?.handle.requestPermission(WRITING);
  synchronizeSoon();
}

export function keepFolderInSync(): void {
  let known: { id?: string; contents: Files } = { contents: new Map() };
  effect(() => {
    const id = projectId.value;
    const contents = files.value;
    const folder = record.peek()?.folder;
    if (folder && id === known.id) {
      const paths = [...contents.keys(), ...known.contents.keys()].filter(
        (path) => contents.get(path) !== known.contents.get(path),
      );
      updateRecord({ folder: { ...folder, unwritten: [...new Set([...folder.unwritten, ...paths])] } });
    }
    known = { id, contents };
    if (!folder) isFolderBehind.value = false;
    synchronizeSoon();
  });
  addEventListener("focus", synchronizeSoon);
}
