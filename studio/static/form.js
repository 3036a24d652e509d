// A recipe as a form, made from the fields that the server declares. The common ones come first.
import { about } from "./api.js";
import { carryCaret } from "./caret.js";
import { fieldOf } from "./controls.js";
import { action, fill, h, icon, toast, worded } from "./ui.js";

const { top, section: ofSection, print: ofPrint } = about.fields;
const IN_A_ROW = ["name", "size", "level", "count", "days"];
const PROMINENT = ["subtitle", "author"]; // beside the title
const isEmpty = (value) => value === undefined || value === "" || value.length === 0;

export class RecipeForm {
  constructor(onEdit) {
    Object.assign(this, { onEdit, box: h("div.form"), opened: new Set(), faults: [] });
  }

  // The table is edited in place. The focus and the caret stay where they are.
  show(table = this.table, onlyPrints = this.onlyPrints) {
    Object.assign(this, { table, onlyPrints });
    const focused = this.box.contains(document.activeElement) ? document.activeElement : {};
    const { name, value, selectionStart, selectionEnd } = focused;
    fill(this.box, this.titles(), !onlyPrints && this.chapters(), this.printing(), !onlyPrints && this.rest());
    this.showFaults(this.faults);
    const again = name && this.box.querySelector(`[name="${CSS.escape(name)}"]`);
    again?.focus?.({ preventScroll: true });
    if (again && selectionStart != null) queueMicrotask(() => carryCaret({ value, selectionStart, selectionEnd }, again));
  }

  // It returns those that have no field.
  showFaults(faults) {
    this.faults = faults;
    const left = new Map(faults.map((fault) => [fault.key.join("."), fault]));
    for (const field of this.box.querySelectorAll("[data-key]")) {
      const [fault, place] = [left.get(field.dataset.key), field.querySelector(".fault")];
      left.delete(field.dataset.key);
      if (place.dataset.message !== fault?.message) fill(place, fault && worded(fault.message));
      place.dataset.message = fault?.message;
      field.querySelector("[name]")?.setAttribute("aria-invalid", Boolean(fault));
      if (fault) field.closest("details")?.setAttribute("open", "");
    }
    return [...left.values()];
  }

  set(key, value) {
    if (String(key) === "seed" && isEmpty(value)) return; // it would be filled in again, under the typing hand
    if (key[0] === "section") this.table.section ??= [{}];
    const owner = key.slice(0, -1).reduce((part, step) => (part[step] ??= {}), this.table);
    if (key.at(-1) === "pupils") delete owner.name_columns; // they were those of another list
    if (String(key) === "exclude" && isEmpty(value)) owner.exclude = []; // without the key, a pack asks for what it excluded
    else if (isEmpty(value)) delete owner[key.at(-1)];
    else owner[key.at(-1)] = value;
    this.onEdit();
  }

  // For a class list whose columns are in doubt. Each column comes under its number, with its first cells.
  columnChoice({ key, columns }) {
    const listed = Object.entries(columns).map(([number, cells]) => ({ number, cells, box: h("input", { type: "checkbox" }) }));
    const isHeaded = h("input", { type: "checkbox" });
    const use = () => {
      const isOwn = (heading) => heading && listed.filter(({ cells }) => cells[0] === heading).length === 1;
      const chosen = listed.filter(({ box }) => box.checked);
      this.set(key, chosen.map(({ number, cells }) => (isHeaded.checked && isOwn(cells[0]) ? cells[0] : number)));
      this.show();
    };
    const choices = listed.map(({ box, cells }) => h("label", box, `${cells.filter(Boolean).join(" · ")} …`));
    return h("div.name-columns", choices, h("label.apart", isHeaded, "The first row is headings, not a pupil"), action("Use these columns", use));
  }

  fields(list, place, inherited = {}) {
    const own = place.reduce((part, step) => part?.[step], this.table) ?? {};
    return list.map((field) => {
      const key = [...place, field.name];
      const usual = inherited[field.name] ?? (field.default?.length === 0 ? null : field.default);
      const set = (value) => [this.set(key, value), field.shared && !place.length && this.showInherited()];
      return fieldOf(field, key, { value: own[field.name], usual, set, redraw: () => this.show() });
    });
  }

  showInherited() {
    this.box.querySelector(".chapters").replaceWith(this.chapters());
  }

  fold(title, id, ...children) {
    const toggled = ({ target }) => this.opened[target.open ? "add" : "delete"](id);
    return h("details", { open: this.opened.has(id), ontoggle: toggled }, h("summary", title), h("div.fields", children));
  }

  get isCalendar() {
    return "start" in this.table || "end" in this.table;
  }

  get prominent() {
    if (typeof this.table.print?.pupils === "string") return ["pupils", "name_columns"];
    return this.table.print?.pupils ? ["pupils"] : this.table.print?.book ? PROMINENT : [];
  }

  titles() {
    const dates = this.isCalendar ? top.filter(({ kind }) => kind === "date") : [];
    const beside = ofPrint.filter(({ name }) => this.prominent.includes(name));
    return h("section.fields", { "aria-label": "Title" }, this.fields(top.filter(({ common }) => common), []), this.fields(dates, []), this.fields(beside, ["print"]));
  }

  chapters() {
    const sections = this.table.section ?? [{}];
    const change = (edit, focus) => () => {
      edit((this.table.section ??= sections));
      this.onEdit();
      this.show();
      this.box.querySelector(`[name="section.${Math.min(focus, this.table.section.length - 1)}.name"]`).focus();
    };
    const add = (list) => list.push(Object.fromEntries(Object.entries(list.at(-1) ?? {}).filter(([key]) => ["size", "level", "count"].includes(key))));
    const card = (_, index) => this.chapter(index, sections.length, change);
    const title = this.table.print?.book ? "Chapters" : "Puzzles";
    return h("section.chapters", h("h2", title), sections.map(card), action(title === "Chapters" ? "+ Add a chapter" : "+ Add a group", change(add, sections.length)));
  }

  chapter(index, count, change) {
    const place = ["section", index];
    const inherited = Object.fromEntries(ofSection.filter(({ shared }) => shared).map(({ name }) => [name, this.table[name]]));
    const first = IN_A_ROW.filter((name) => name !== (this.isCalendar ? "count" : "days")).map((name) => ofSection.find((field) => field.name === name));
    const others = ofSection.filter((field) => !IN_A_ROW.includes(field.name));
    const order = (field) => (field.common ? 0 : field.shared ? 2 : 1);
    const move = (to) => change((list) => list.splice(to, 0, ...list.splice(index, 1)), to);
    const remove = () => {
      const gone = this.table.section[index];
      change((list) => list.splice(index, 1), index)();
      toast(`Removed ${gone.name ?? `section ${index + 1}`}.`, "news", change((list) => list.splice(index, 0, gone), index));
    };
    const tools = h("div.tools",
      icon("↑", `Move ${index + 1} up`, move(index - 1), index === 0),
      icon("↓", `Move ${index + 1} down`, move(index + 1), index === count - 1),
      icon("×", `Remove ${index + 1}`, remove, count === 1));
    const more = this.fold("More", `section ${index}`, this.fields(others.sort((one, other) => order(one) - order(other)), place, inherited));
    return h("fieldset.chapter", h("legend.unseen", `Section ${index + 1}`), tools, h("div.fields", this.fields(first, place, inherited)), more);
  }

  printing() {
    const listed = ofPrint.filter(({ name }) => !this.prominent.includes(name));
    const isFirst = ({ common, kind }) => common && kind !== "lines";
    const others = listed.filter((field) => !isFirst(field));
    const groups = [...new Set(others.map(({ group }) => group))];
    const fold = (group) => this.fold(group, group, this.fields(others.filter((field) => field.group === group), ["print"]));
    return h("section", h("h2", "On paper"), h("div.fields", this.fields(listed.filter(isFirst), ["print"])), h("div.folds", groups.map(fold)));
  }

  rest() {
    const others = top.filter(({ common, kind }) => !common && (kind !== "date" || !this.isCalendar));
    return h("section", h("h2", "The whole pack"), h("div.folds",
      this.fold("Seed, dates and puzzles to avoid", "pack", this.fields(others, [])),
      this.fold("For every chapter", "shared", this.fields(ofSection.filter(({ shared }) => shared), []))));
  }
}
