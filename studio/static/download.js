// A project's outputs, its recipe with all that it needs, and the command that gives the same file.
import { ask, at } from "./api.js";
import { offerOutputs } from "./outputs.js";
import { fill, h } from "./ui.js";

/** @param {string} path */
function quoted(path) {
  const plain = path.replace(/^-/, "./-");
  return /^[\w./-]+$/.test(plain) ? plain : `'${plain.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} name of the project
 * @param {"date" | "number"} series what names the files, if each puzzle has its own
 */
export function offerDownload(name, series) {
  const apart = h("input", { type: "checkbox" });
  const words = h("p.hint", "With its pack, images and fonts, as a zip file.");
  const recipe = h(
    "a.button",
    { href: `api/${at("projects", name, "recipe")}`, download: `${name}.zip` },
    "The recipe",
  );

  /** @param {string} extension */
  function start(extension) {
    const stem = apart.checked ? `{${series}}` : extension === "json" ? `${name}-copy` : name;
    const [pack, own, out] = [`${name}.json`, `${name}.toml`, `${stem}.${extension}`].map(quoted);
    const command = h("code", `hitori export ${pack} --recipe ${own} --out ${out}`);
    fill(words, "With its pack, images and fonts. Unzipped, this gives the same bytes: ", command);
    return ask("POST", at("projects", name, "outputs"), { extension, series: apart.checked ? series : "" });
  }

  const choice = h("label.inline", apart, `A file for each puzzle, named by its ${series}`);
  offerOutputs("Download", start, choice, h("div.aside", recipe, words));
}
