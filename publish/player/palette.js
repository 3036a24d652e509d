// Colours that can be read, whatever a host or a publisher has set. A colour is [red, green, blue], each from 0 to 1.
const LEAST_CONTRAST = 4.6; // 4.5, with room for rounding
const [BLACK, WHITE] = [[0, 0, 0], [1, 1, 1]];
const TINTS = { tint: ["orange", 0.32], "repeat-tint": ["gold", 0.55], "twin-tint": ["deepskyblue", 0.4] };
const root = document.documentElement;
const hostColours = new Map();

const mixed = (one, other, share) => one.map((part, index) => part + (other[index] - part) * share);

function luminance(colour) {
  const [red, green, blue] = colour.map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...pair) {
  const lights = pair.map((colour) => luminance(colour) + 0.05);
  return Math.max(...lights) / Math.min(...lights);
}

const poleAgainst = (ground) => (contrast(BLACK, ground) > contrast(WHITE, ground) ? BLACK : WHITE);

// The nearest darker or lighter colour that stands out from all the others.
function legible(colour, ...others) {
  for (let share = 0; share < 1; share += 0.02) {
    const found = [BLACK, WHITE].map((pole) => mixed(colour, pole, share)).find((one) => others.every((other) => contrast(one, other) >= LEAST_CONTRAST));
    if (found) return found;
  }
  return poleAgainst(others[0]);
}

// The browser reads any notation, and gives a mixture back as color(srgb red green blue / alpha).
function resolved(css, under = WHITE) {
  const probe = document.body.appendChild(element("i"));
  probe.style.cssText = `forced-color-adjust: none; color: color-mix(in srgb, ${css}, ${css})`;
  const [red, green, blue, alpha = 1] = getComputedStyle(probe).color.match(/-?[\d.]+(e-?\d+)?/g).map((part) => Math.max(0, Math.min(1, part)));
  probe.remove();
  return mixed(under, [red, green, blue], alpha);
}

const ownColour = (name) => getComputedStyle(root).getPropertyValue(`--hitori-${name}`);

// What shows through the background cannot be seen from here. It is taken for white, unless the host's text is light.
function groundBehind() {
  const isDark = hostColours.has("text") && poleAgainst(resolved(hostColours.get("text"))) === BLACK;
  return isDark ? mixed(BLACK, WHITE, 0.12) : WHITE;
}

function colourOf(name) {
  return resolved(hostColours.get(name) ?? ownColour(name), name === "background" ? groundBehind() : resolved(ownColour(name)));
}

// A ground and what is written on it. If they clash, the one that the host left alone gives way.
function readablePair(groundName, frontName) {
  const [ground, front] = [colourOf(groundName), colourOf(frontName)];
  if (contrast(ground, front) >= LEAST_CONTRAST) return [ground, front];
  const opposite = (colour) => legible(mixed(poleAgainst(colour), colour, 0.1), colour);
  if (!hostColours.has(frontName)) return [ground, opposite(ground)];
  return hostColours.has(groundName) ? [ground, legible(front, ground)] : [opposite(front), front];
}

function palette() {
  const [[background, text], [white, ink]] = [readablePair("background", "text"), readablePair("white", "ink")];
  const [accent, hint, trial, error] = ["accent", "hint", "trial", "error"].map(colourOf);
  const surface = legible(mixed(background, text, 0.06), text);
  const on = (ground, wanted) => (contrast(wanted, ground) >= LEAST_CONTRAST ? wanted : poleAgainst(ground));
  const tints = Object.entries(TINTS).map(([name, [css, share]]) => [name, legible(mixed(white, resolved(css), share), ink)]);
  return {
    "hitori-background": background, "hitori-text": text, "hitori-white": white, "hitori-ink": ink, "hitori-accent": accent,
    "hitori-undecided": legible(colourOf("undecided"), ink), "hitori-hint": hint, "hitori-trial": trial, "hitori-error": error,
    surface, muted: legible(mixed(background, text, 0.75), background, surface), link: legible(accent, background, surface),
    pressed: legible(mixed(background, accent, 0.14), text), "on-ink": legible(mixed(ink, white, 0.66), ink),
    "on-accent": on(accent, background), "on-hint": on(hint, WHITE), "on-trial": on(trial, WHITE), ...Object.fromEntries(tints),
  };
}

// A browser fills a frame whose colour scheme is not its host's. A host that is dark by its scheme passes that on.
function paint() {
  root.style.cssText = "";
  const [colours, backdrop] = [palette(), hostColours.get("background") ?? ownColour("background")];
  const isClear = contrast(resolved(backdrop, BLACK), resolved(backdrop, WHITE)) > 1.01;
  for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, `rgb(${colour.map((part) => Math.round(part * 255))})`);
  if (isClear) root.style.setProperty("--backdrop", backdrop);
  root.style.colorScheme = poleAgainst(colours["hitori-background"]) === BLACK ? "light" : isClear ? "light dark" : "dark";
}
