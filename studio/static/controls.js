// One field of a recipe, as a control. Each gets its value, what it would be if left empty, and `set`.
import { upload } from "./api.js";
import { motifField } from "./motif.js";
import { capital, filePicker, fill, h, icon, labelOf, newId, options, worded } from "./ui.js";

const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value ?? ""));
const asList = (value) => asText(value).split(",").map((one) => one.trim()).filter(Boolean);
const languages = new Intl.DisplayNames("en", { type: "language" });

function line({ field, value, usual, set, named }, type = "text") {
  const list = field.choices.length > 0 && h("datalist", { id: newId() }, options(field.choices.map((one) => [one])));
  const input = h("input", { ...named, type, value: asText(value), placeholder: asText(usual), list: list.id, autocomplete: "off", oninput: () => set(input.value) });
  return [input, list];
}

function select({ field, value, usual, set, named }) {
  const word = (one) => (field.name === "language" && field.choices.includes(one) ? languages.of(one) : capital(one));
  const values = [...new Set([...field.choices, asText(usual), asText(value)])].filter(Boolean);
  const pairs = [...(usual ? [] : [["", field.name === "level" ? "Automatic" : "Not set"]]), ...values.map((one) => [one, word(one)])];
  return h("select", { ...named, value: asText(value ?? usual), onchange: ({ target }) => set(target.value) }, options(pairs));
}

function file(given) {
  const { field, value, set, named } = given;
  const box = h("div.inline");
  const draw = (now) => {
    const change = (next) => [set(next), draw(next)];
    async function take(files) {
      const paths = [];
      for (const one of files) paths.push((await upload("files", one)).path);
      change(field.name === "exclude" ? [...[now ?? []].flat(), ...paths] : (paths.find((path) => path.endsWith(".toml")) ?? paths[0]));
    }
    const shown = field.choices.length ? select({ ...given, value: now }) : h("input", { ...named, readonly: true, value: asText(now).replaceAll("files/", ""), placeholder: "No file" });
    const picker = filePicker("File…", take, { "aria-label": `File for ${labelOf(field.name)}` });
    fill(box, shown, picker, now?.length > 0 && !field.choices.length && icon("×", `Clear ${labelOf(field.name)}`, () => change(undefined)));
  };
  draw(value);
  return box;
}

// Typed one a line, or in a file.
function lines(given) {
  const { value, set, named, redraw } = given;
  if (typeof value === "string") return h("div.inline", h("input", { ...named, readonly: true, value }), icon("×", "Clear the file", () => [set(undefined), redraw()]));
  const typed = ({ target }) => set(target.value.split("\n").map((one) => one.trim()).filter(Boolean));
  const take = async ([one]) => [set((await upload("files", one)).path), redraw()];
  return [h("textarea", { ...named, rows: value ? 6 : 2, value: [value ?? []].flat().join("\n"), oninput: typed }), filePicker("Take them from a file…", take, { class: "plain" })];
}

function several({ field, value, usual, set, named }) {
  const chosen = new Set(asList(value ?? usual));
  const toggle = (one) => () => [chosen.delete(one) || chosen.add(one), set([...new Set([...field.choices, ...chosen])].filter((name) => chosen.has(name)))];
  const chip = (one) => h("label", h("input", { type: "checkbox", checked: chosen.has(one), onchange: toggle(one) }), capital(one.replaceAll("-", " ")));
  return h("div.chips", { role: "group", "aria-labelledby": `${named.id}-label`, "aria-describedby": named["aria-describedby"] }, [...new Set([...field.choices, ...chosen])].map(chip));
}

function colour(given) {
  const [input] = line(given);
  const picked = ({ target }) => given.set((input.value = target.value));
  const well = h("input", { type: "color", "aria-label": `Pick the ${labelOf(given.field.name)}`, value: /^#[\da-f]{6}$/i.test(given.value) ? given.value : "#808080", oninput: picked });
  return h("div.inline", input, well);
}

// Keys of a table, each with its text. `usual` has the text that it replaces.
function table({ field, value, usual, set, named }) {
  const [own, box] = [{ ...value }, h("div.pairs")];
  const keep = () => set(Object.keys(own).length ? { ...own } : undefined);
  const row = (key) => h("div.inline", h("label", h("code", key), h("input", { value: own[key], oninput: ({ target }) => [(own[key] = target.value), keep()] })), icon("×", `Remove ${key}`, () => [delete own[key], keep(), draw()]));
  const draw = () => fill(box, Object.keys(own).map(row));
  const add = ({ target }) => [(own[target.value] ??= usual[target.value]), keep(), draw(), (target.value = "")];
  draw();
  return [box, h("select", { ...named, onchange: add }, options([["", "Choose words to replace…"], ...field.choices.map((key) => [key, `${usual[key].slice(0, 60)} (${key})`])]))];
}

const CONTROLS = {
  switch: ({ value, usual, set, named }) => h("input", { ...named, type: "checkbox", checked: ![false, "none"].includes(value ?? usual), onchange: ({ target }) => set(target.checked === usual ? undefined : target.checked) }),
  prose: ({ value, set, named }) => h("textarea", { ...named, rows: 4, value: asText(value), oninput: ({ target }) => set(target.value) }),
  date: (given) => line(given, "date"),
  choice: select,
  motif: motifField,
  choices: several,
  ...{ file, lines, colour, table },
};

// `key` is the field's place in the recipe, by which a fault finds it.
export function fieldOf(field, key, given) {
  const id = newId();
  const named = { id, name: key.join("."), "aria-describedby": `${id}-fault ${id}-help` };
  const label = h(field.kind === "choices" ? "span.name" : "label.name", { for: field.kind !== "choices" && id, id: `${id}-label` }, labelOf(field.name));
  const control = (CONTROLS[field.kind] ?? line)({ field, named, ...given });
  const parts = field.kind === "switch" ? [control, label] : [label, control];
  return h(`div.field.is-${field.kind}.for-${field.name}`, { "data-key": named.name }, parts, h("p.hint", { id: `${id}-help` }, field.help && worded(field.help)), h("p.fault", { id: `${id}-fault`, "aria-live": "polite" }));
}
