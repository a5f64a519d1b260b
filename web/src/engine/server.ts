// Sends the engine's questions to the preview's server.

import { type RawReply, Refusal, pageProblem } from "./ask";

const LINE_FEED = 10;
const RETRY_MS = 1000;

export async function askServer(request: string): Promise<RawReply> {
  const response = await fetch(`/ask?${new URLSearchParams({ request })}`).catch(() => null);
  const body = response?.ok ? await response.arrayBuffer().catch(() => null) : null;
  if (!body) throw new Refusal([pageProblem("preview-stopped")]);
  const bytes = new Uint8Array(body);
  // The body is one line of JSON, followed by the bytes of one unnamed file.
  const end = bytes.indexOf(LINE_FEED);
  return { json: new TextDecoder().decode(bytes.subarray(0, end)), files: new Map([["", bytes.subarray(end + 1)]]) };
}

/**
 * Calls `onSave` whenever the project changes on disk. A browser opens only six connections to a server, so one tab
 * polls and tells the others.
 */
export function followSaves(onSave: () => void): void {
  const saves = new BroadcastChannel("saves");
  saves.onmessage = onSave;
  void navigator.locks.request("saves", async () => {
    let known = "";
    while (true) {
      const answer = fetch(`/version?${known}`).then((response) => response.json() as Promise<Record<string, string>>);
      const version = await answer.catch(() => null);
      const now = version ? new URLSearchParams(version).toString() : "stopped";
      if (now !== known) {
        saves.postMessage(null);
        onSave();
      }
      known = now;
      if (!version) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  });
}
