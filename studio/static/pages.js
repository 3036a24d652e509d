// The real pages, in a column. Only those in view are drawn, and each stays until its successor has come.
import { at, send } from "./api.js";
import { capital, counted, fill, h, options, reporting, worded } from "./ui.js";

const SETTLING = 60; // milliseconds; pages that scroll past faster are not drawn

export class Pages {
  constructor(project, onPuzzle, signal) {
    Object.assign(this, { project, onPuzzle, signal, parts: new Map(), inView: new Set() });
    this.box = h("div.pages", { tabindex: 0, role: "region", "aria-label": "Pages" });
    this.jump = h("select", { "aria-label": "Go to", onchange: () => this.goTo() });
    this.watcher = new IntersectionObserver((changes) => this.seen(changes), { root: this.box });
  }

  // It ends when the pages in view are drawn.
  show({ version, printouts, isWhole }) {
    this.stamp = version;
    this.version = this.box.dataset.version = isWhole ? version : `${version}, in part`;
    this.box.classList.toggle("partial", !isWhole);
    const parts = printouts.map((printout, index) => this.part(printout, index));
    for (const part of [...this.box.children]) if (!parts.includes(part)) part.remove();
    parts.forEach((part, index) => this.box.children[index] === part || this.box.insertBefore(part, this.box.children[index] ?? null));
    const places = ({ name, pages }) => pages.flatMap(({ titles }, index) => (titles.length ? titles : index ? [] : [name === "pages" ? "First page" : capital(name)]).map((title) => [`${name} ${index}`, title]));
    fill(this.jump, options([["", "Go to…"], ...printouts.flatMap(places)]));
    return this.drawInView();
  }

  part({ name, pages, notes, isBound }, index) {
    if (!this.parts.has(name)) this.parts.set(name, h(`section.printout.of-${name}`, h("h2"), h("ul.notes"), h("div.leaves")));
    const part = this.parts.get(name);
    const [heading, noted, leaves] = part.children;
    heading.textContent = name === "cover" ? "Cover" : `${name === "pages" ? "" : "Answers, "}${counted(pages.length, "page")}`;
    fill(noted, notes.map((note) => h("li", worded(note))));
    leaves.classList.toggle("bound", isBound);
    while (leaves.children.length > pages.length) leaves.lastChild.remove();
    while (leaves.children.length < pages.length) this.watcher.observe(leaves.appendChild(h("div.leaf")));
    pages.forEach(({ spots, is_ready }, page) => Object.assign(leaves.children[page], { plan: is_ready && { name, index, number: page + 1, spots } }).classList.toggle("waiting", !is_ready));
    return part;
  }

  goTo() {
    const [name, index] = this.jump.value.split(" ");
    this.parts.get(name)?.lastChild.children[index].scrollIntoView({ block: "center" });
    this.jump.value = "";
  }

  seen(changes) {
    for (const { target, isIntersecting } of changes) this.inView[isIntersecting ? "add" : "delete"](target);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.drawInView(), SETTLING);
  }

  drawInView() {
    const due = [...this.inView].filter((leaf) => leaf.isConnected && leaf.plan && leaf.asked !== this.version);
    return Promise.all(due.map(reporting((leaf) => this.draw(leaf))));
  }

  async draw(leaf) {
    const [{ version, stamp }, { name, index, number, spots }] = [this, leaf.plan];
    leaf.asked = version;
    const width = Math.ceil(leaf.clientWidth * Math.max(devicePixelRatio, 1.5));
    const response = await send("GET", at("projects", this.project, "pages", stamp, index, number, width), undefined, this.signal);
    if (response.status === 204) return;
    const image = h("img", { src: URL.createObjectURL(await response.blob()), alt: name === "cover" ? "The cover" : `Page ${number}${name === "pages" ? "" : " of the answers"}` });
    await image.decode();
    URL.revokeObjectURL(image.src);
    if (leaf.asked !== version) return;
    const spot = ([place, box]) => {
      const [left, top, width, height] = box.map((share) => `${share * 100}%`);
      return h("button.spot", { "aria-label": `Open puzzle ${place}`, style: { left, top, width, height }, onclick: () => this.onPuzzle(place) });
    };
    leaf.parentNode?.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight);
    fill(leaf, image, spots.map(spot)).dataset.version = version;
  }
}
