// Walks through the stops of a published page. Chalknet has drawn every picture; this only chooses which to show.

/** @typedef {{ section: HTMLElement, template?: HTMLTemplateElement }} Stop */

/** A swipe is at least this many pixels long, and twice as long as it is high. */
const SWIPE = 60;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/**
 * Each picture's versions, as pieces of SVG. In the file, a number repeats the piece that was the number-th to appear.
 * @returns {Map<string, string[][]>}
 */
function readPictures() {
  /** @type {[string, ...(string | number)[][]][]} */
  const packed = JSON.parse(find("#pictures", HTMLScriptElement).text);
  /** @type {string[]} */
  const pieces = [];
  /** @param {string | number} piece */
  const unpack = (piece) => pieces[typeof piece === "number" ? piece : pieces.push(piece) - 1];

  return new Map(packed.map(([name, ...versions]) => [name, versions.map((version) => version.map(unpack))]));
}

const pictures = readPictures();
const main = find("main", HTMLElement);
const back = find("#back", HTMLButtonElement);
const next = find("#next", HTMLButtonElement);
const slider = find("#slider", HTMLInputElement);
const stage = Object.assign(document.createElement("div"), { className: "stage" });
const dark = matchMedia("(prefers-color-scheme: dark)");
const wide = matchMedia("(min-width: 640px)");
const sections = [...main.querySelectorAll("section")];
const stops = sections.flatMap((section) => {
  /** @type {Stop[]} */
  const own = [...section.querySelectorAll("template")]
    .filter((template) => "status" in template.dataset)
    .map((template) => ({ section, template }));
  return own.length > 0 ? own : [{ section }];
});
let place = -1;

function draw() {
  for (const figure of stops[place].section.querySelectorAll("figure")) {
    const versions = pictures.get(figure.dataset.picture ?? "");
    if (versions === undefined) continue;
    const isWide = versions.length > 2 && (wide.matches || figure.closest(".enlarged") !== null);
    figure.innerHTML = versions[(isWide ? 2 : 0) + (dark.matches ? 1 : 0)].join("");
  }
}

function updateControls() {
  const { section, template } = stops[place];
  const status = template?.dataset.status ?? "";
  const isLast = place === stops.length - 1;
  const answers = !isLast && stops[place - 1]?.section !== section && section.querySelector(".question") !== null;

  find("#status", HTMLElement).textContent = status;
  find("#count", HTMLElement).textContent = `${place + 1} / ${stops.length}`;
  slider.value = String(place + 1);
  slider.setAttribute("aria-valuetext", `${place + 1} / ${stops.length}. ${status}`);
  back.setAttribute("aria-disabled", String(place === 0));
  next.setAttribute("aria-disabled", String(isLast));
  next.textContent = (answers ? next.dataset.answer : next.dataset.next) ?? "";
}

/** @param {number} wanted from 0; past either end means that end */
function show(wanted) {
  const index = Math.min(Math.max(wanted, 0), stops.length - 1);
  if (index === place) return;
  const { section, template } = stops[index];
  const turnsPage = section !== stops[place]?.section;

  place = index;
  for (const other of sections) other.hidden = other !== section;
  if (template === undefined) {
    stage.remove();
  } else {
    stage.replaceChildren(template.content.cloneNode(true));
    if (stage.parentNode !== section) section.append(stage);
  }
  if (turnsPage) stage.classList.remove("enlarged");
  stage.querySelector(".enlarge")?.setAttribute("aria-pressed", String(stage.classList.contains("enlarged")));
  draw();
  updateControls();
  if (turnsPage) scrollTo(0, 0);
}

/**
 * The address names the stop, so that it can be sent to someone, without filling the browser's history.
 * @param {number} wanted
 */
function go(wanted) {
  show(wanted);
  history.replaceState(null, "", `#${place + 1}`);
}

function followAddress() {
  show((Number.parseInt(location.hash.slice(1), 10) || 1) - 1);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  /** @type {Record<string, number | undefined>} */
  const places = {
    ArrowRight: place + 1,
    PageDown: place + 1,
    ArrowLeft: place - 1,
    PageUp: place - 1,
    Home: 0,
    End: stops.length - 1,
  };
  const wanted = places[event.key];
  const isTyping = event.target instanceof Element && event.target.matches("main :is(input, select, textarea)");

  if (wanted === undefined || isTyping || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(wanted);
}

/** @type {Touch | undefined} */
let swipeStart;

/**
 * A finger that can pan something, or that extends a selection, is not swiping.
 * @param {TouchEvent} event
 */
function beginSwipe(event) {
  const pans = event
    .composedPath()
    .some((part) => part === slider || (part instanceof HTMLElement && part.scrollWidth > part.clientWidth + 1));
  const isZoomed = (visualViewport?.scale ?? 1) > 1.05;

  swipeStart = event.touches.length === 1 && !pans && !isZoomed ? event.touches[0] : undefined;
}

/** @param {TouchEvent} event */
function endSwipe(event) {
  if (swipeStart === undefined || getSelection()?.isCollapsed === false) return;
  const across = event.changedTouches[0].clientX - swipeStart.clientX;
  const down = event.changedTouches[0].clientY - swipeStart.clientY;

  if (Math.abs(across) >= Math.max(SWIPE, 2 * Math.abs(down))) go(place - Math.sign(across));
}

/** @param {MouseEvent} event */
function enlarge({ target }) {
  if (!(target instanceof Element && target.matches(".enlarge"))) return;
  target.setAttribute("aria-pressed", String(stage.classList.toggle("enlarged")));
  draw();
}

slider.max = String(stops.length);
followAddress();
dark.addEventListener("change", draw);
wide.addEventListener("change", draw);
document.addEventListener("redraw", draw);
stage.addEventListener("click", enlarge);
if (stops.length > 1) {
  find("nav", HTMLElement).hidden = false;
  back.addEventListener("click", () => go(place - 1));
  next.addEventListener("click", () => go(place + 1));
  // A drag passes more stops than some browsers let the address change.
  slider.addEventListener("input", () => show(slider.valueAsNumber - 1));
  slider.addEventListener("change", () => go(place));
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", pressKey);
  document.body.addEventListener("touchstart", beginSwipe, { passive: true });
  document.body.addEventListener("touchend", endSwipe);
}
