// Choosing an output, and handing its files to the browser.
import { about } from "./api.js";
import { resultOf } from "./progress.js";
import { action, dialog, fill, h, worded } from "./ui.js";

const MAIN = {
  pdf: ["PDF", "To print, with any cover and answers"],
  html: ["Playable page", "One file, for a site or to send"],
  json: ["Pack", "JSON for an app, or to open here again"],
  png: ["Pictures", "A PNG for each puzzle and answer"],
};
const OTHERS = { jsonl: "JSON Lines", mjs: "Hints for apps", txt: "Text", links: "puzz.link links", penpa: "Penpa+ links", ids: "Singles IDs", pzprv3: "pzprv3" };

const weight = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

// `start(extension)` begins the task. The first file is saved at once; a browser may refuse a second unasked.
export function offerOutputs(title, start, choices, footer) {
  const result = h("div.result", { "aria-live": "polite" });
  const choose = (extension) => async () => {
    box.querySelector(".said").replaceChildren();
    const { files, notes } = await resultOf(result, "Writing", start(extension), box.signal);
    const links = files.map(({ name, address, bytes }) => h("a.button", { href: address, download: name }, `↓ ${name}`, h("span.hint", weight(bytes))));
    fill(result, h("p", files.length > 1 ? "The first file is in your downloads. Click the others to save them too." : "It is in your downloads."), h("div.inline.wrap", links), h("ul.notes", notes.map((note) => h("li", worded(note)))));
    links[0].click();
  };
  const main = Object.entries(MAIN).map(([extension, [name, text]]) => h("button.output", { onclick: choose(extension) }, h("strong", name), h("span", text)));
  const others = about.extensions.filter((one) => !(one in MAIN)).map((one) => action(OTHERS[one] ?? one.toUpperCase(), choose(one)));
  const box = dialog(title, "narrow", h("div.outputs", main), h("div.inline.wrap.small", others), choices, result, footer);
}
