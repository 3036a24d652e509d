// Asking the server. Every address is relative, so it carries the token.
const GONE = "The studio has stopped. What you did until then is saved. Start it again, and open its new address.";

export const at = (...parts) => parts.map(encodeURIComponent).join("/");
export const isAbort = (error) => error.name === "AbortError";

export async function send(method, path, body, signal) {
  let response;
  try {
    response = await fetch(`api/${path}`, { method, body, signal, headers: { screen: /^#(set|grade)\b/.exec(location.hash)?.[1] ?? "make" } });
  } catch (error) {
    if (isAbort(error)) throw error;
  }
  const isGone = !response || [403, 503].includes(response.status);
  byId("trouble").classList.toggle("gone", isGone);
  if (isGone) warn(GONE);
  else if (byId("trouble").textContent === GONE) warn("");
  if (isGone) throw Object.assign(new Error(GONE), { isGone });
  if (response.ok) return response;
  const { error, key } = response.status === 400 ? await response.json() : { error: await response.text() };
  throw Object.assign(new Error(error), { key });
}

export function warn(text) {
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
}

export async function ask(method, path, body, signal) {
  const answer = await (await send(method, path, body && JSON.stringify(body), signal)).json();
  signal?.throwIfAborted();
  return answer;
}

export const about = await ask("GET", "about");

export async function upload(shelf, file, name = file.name) {
  if (file.size > about.maxUpload) throw new Error(`${name} is too large: an upload has at most ${about.maxUpload / 1e6} MB.`);
  return (await send("PUT", at("uploads", shelf, name), file)).json();
}

// The task's last report. `onReport` sees each one before that.
export async function watch(report, onReport, signal) {
  while (report.state === "running") {
    onReport(report);
    report = await ask("GET", at("tasks", report.id), undefined, signal);
  }
  return report;
}

// Calls `action` now and then while the tab is in view, and as soon as it comes back.
export function often(action, signal) {
  const tick = () => document.hidden || action().catch(() => {});
  const timer = setInterval(tick, 2000);
  addEventListener("focus", tick, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
