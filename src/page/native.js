// The page of `smackshapes preview`, whose engine is the server.

import { App } from "./app.js";

const STOPPED = "The preview has stopped. Run `smackshapes preview` again, and this page will follow.";
const RETRY_MS = 1000;

/**
 * @param {string} route
 * @param {URLSearchParams} query
 */
async function get(route, query) {
  const response = await fetch(`/${route}?${query}`).catch(() => Promise.reject(new Error(STOPPED)));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {import("./protocol").Engine} */
const engine = {
  ask: async (question, query) => (await get(question, query)).json(),
  async pdf(query) {
    const response = await get("smackshapes.pdf", query);
    return { file: await response.blob(), warnings: new URLSearchParams(response.headers.get("X-Warnings") ?? "").get("text") ?? "" };
  },
};

const app = new App(engine, {});
app.refresh();

// A browser opens only six connections to a server. So one tab waits for saves, and tells the others.
const saves = new BroadcastChannel("saves");
saves.onmessage = () => app.refresh();
void navigator.locks.request("saves", async () => {
  for (let known = ""; ; ) {
    const version = await get("version", new URLSearchParams(known)).then((response) => response.json()).catch(() => null);
    const now = version ? `${new URLSearchParams(version)}` : "stopped";
    if (now !== known) {
      saves.postMessage(null);
      app.refresh();
    }
    known = now;
    if (!version) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
});
