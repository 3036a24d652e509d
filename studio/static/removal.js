// Removing a project, a draft or a file of the stack. The server only moves it away, so that can be undone.
import { ask, at } from "./api.js";
import { toast } from "./ui.js";

/**
 * @param {string} address of the thing
 * @param {string} title
 * @param {() => unknown} onChange after it has gone, and again if it comes back
 */
export async function remove(address, title, onChange) {
  const place = await ask("DELETE", address);
  toast(`Removed “${title}”.`, "news", async () => {
    await ask("POST", at("removed", place));
    await onChange();
  });
  await onChange();
}
