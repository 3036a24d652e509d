// Making elements. All text goes into the page as text, never as markup.
const DRAWN_TAGS = ["svg", "line", "rect"];

const byId = (id) => document.getElementById(id);
const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

function element(tag, attributes = {}, ...children) {
  const made = DRAWN_TAGS.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Setting the same text again would cost a layout.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function button(attributes, action, ...children) {
  const made = element("button", attributes, ...children);
  made.addEventListener("click", action);
  return made;
}
