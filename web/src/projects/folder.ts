// Keeps a project and a folder on disk the same, in browsers that can write to one.

import { effect, signal } from "@preact/signals";

import { areSameBytes, toBlob } from "../base/bytes";
import { type Files, Refusal, pageProblem } from "../engine/ask";
import { notice } from "../parts/Notice";
import { askToChoose } from "../parts/Question";
import { word } from "../words/word";
import type { LinkedFolder } from "./database";
import { files, putFiles } from "./files";
import { projectId, record, updateRecord } from "./open";
import { DECK_FILE, isNoPart, nameOf, readFiles } from "./paths";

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
/** The browser asks anew in each visit before a page may write. */
export const needsPermission = signal(false);

const stampOf = (file?: File): string | undefined => file && `${file.lastModified} ${file.size}`;

/** `null` if the user chooses none. */
export async function pickFolder(): Promise<FileSystemDirectoryHandle | null> {
  return (await window.showDirectoryPicker?.(WRITING).catch(() => null)) ?? null;
}

export async function listFolder(folder: FileSystemDirectoryHandle, start = "", found = new Map<string, File>()): Promise<Map<string, File>> {
  for await (const [name, entry] of folder.entries()) {
    const path = start + name.normalize();
    // The browser's own `.crswap` files come and go while it writes.
    if (isNoPart(`${path}/`) || path.endsWith(".crswap")) continue;
    if (entry instanceof FileSystemDirectoryHandle) await listFolder(entry, `${path}/`, found);
    else found.set(path, await (entry as FileSystemFileHandle).getFile());
  }
  return found;
}

/** Returns the file's new stamp. */
async function write(root: FileSystemDirectoryHandle, path: string, bytes: Uint8Array | undefined): Promise<string | undefined> {
  let folder = root;
  for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
  const handle = await folder.getFileHandle(nameOf(path), { create: true });
  if (!bytes) return void (await folder.removeEntry(nameOf(path)));
  const stream = await handle.createWritable();
  await stream.write(toBlob(bytes, ""));
  await stream.close();
  return stampOf(await handle.getFile());
}

/** The folder's files that have changed there, and are not as they are here. */
async function changesThere({ stamps }: LinkedFolder, listed: Map<string, File>): Promise<Map<string, Uint8Array | null>> {
  const touched = await readFiles([...listed].filter(([path, file]) => stamps[path] !== stampOf(file)));
  const gone = Object.keys(stamps).filter((path) => !listed.has(path) && files.peek().has(path));
  const changed = [...touched].filter(([path, bytes]) => !areSameBytes(bytes, files.peek().get(path)));
  return new Map<string, Uint8Array | null>([...changed, ...gone.map((path) => [path, null] as const)]);
}

/** Takes what has changed in the folder, and then writes what has changed here. */
async function synchronize(): Promise<void> {
  const { folder, id } = record.peek() ?? {};
  needsPermission.value = Boolean(folder) && (await folder?.handle.queryPermission(WRITING)) !== "granted";
  if (!folder || needsPermission.peek()) return;
  const listed = await listFolder(folder.handle);
  if (DECK_FILE in folder.stamps && !listed.has(DECK_FILE)) throw new Error("the folder has no project");
  const incoming = await changesThere(folder, listed);
  if (projectId.peek() !== id) return;
  const clashing = record.peek()?.folder?.unwritten.filter((path) => incoming.has(path)) ?? [];
  if (clashing.length > 0) {
    const choice = await askToChoose(word("folderClash"), clashing.join(", "), [word("takeFolder"), word("keepPage")]);
    if (choice === null) return;
    if (choice === 1) for (const path of clashing) incoming.delete(path);
  }
  if (incoming.size > 0) await putFiles(incoming);

  const [contents, due] = [files.peek(), record.peek()?.folder?.unwritten ?? []];
  if (projectId.peek() !== id) return;
  const stamps = new Map([...listed].map(([path, file]) => [path, stampOf(file)]));
  for (const path of due.filter((own) => incoming.get(own) !== (contents.get(own) ?? null))) stamps.set(path, await write(folder.handle, path, contents.get(path)));
  if (projectId.peek() !== id) return;
  const unwritten = record.peek()?.folder?.unwritten.filter((path) => files.peek().get(path) !== contents.get(path)) ?? [];
  const known = [...stamps].filter((entry): entry is [string, string] => entry[1] !== undefined);
  updateRecord({ folder: { ...folder, stamps: Object.fromEntries(known), unwritten } });
}

let running = Promise.resolve();
let isDue = false;

function synchronizeSoon(): void {
  if (isDue || !record.peek()?.folder) return;
  isDue = true;
  running = running.then(async () => {
    isDue = false;
    await synchronize().catch(() => (notice.value = { problems: [pageProblem("folder-failed")], isRefusal: true }));
  });
}

/** `listed` are the folder's files, which the open project has been read from. */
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

export function keepFolderInStep(): void {
  let known: { id?: string; contents: Files } = { contents: new Map() };
  effect(() => {
    const [id, contents, folder] = [projectId.value, files.value, record.peek()?.folder];
    if (folder && id === known.id) {
      const paths = [...contents.keys(), ...known.contents.keys()].filter((path) => contents.get(path) !== known.contents.get(path));
      updateRecord({ folder: { ...folder, unwritten: [...new Set([...folder.unwritten, ...paths])] } });
    }
    known = { id, contents };
    if (!folder) needsPermission.value = false;
    synchronizeSoon();
  });
  addEventListener("focus", synchronizeSoon);
}
