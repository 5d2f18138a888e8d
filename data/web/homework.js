// Shows the chosen student's variant, keeps what is typed in the browser, and saves it as a hand-in. It checks nothing.

const form = /** @type {HTMLFormElement} */ (document.getElementById("homework"));
const chooser = /** @type {HTMLSelectElement} */ (document.getElementById("student"));
const work = /** @type {HTMLElement} */ (document.getElementById("work"));
const ending = /** @type {HTMLElement} */ (document.getElementById("ending"));
const progress = /** @type {HTMLElement} */ (document.getElementById("progress"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const earlier = /** @type {HTMLInputElement} */ (document.getElementById("earlier"));
const templates = [...form.querySelectorAll("template")];
const variants = templates.filter((template) => template.matches(".variant"));
const forms = templates.filter((template) => template.matches(".form"));
const assignment = form.dataset.assignment ?? "";

/** @typedef {Record<string, string>} Answers */

/**
 * What was typed since the page was opened, for a browser that stores nothing.
 * @type {Map<string, string>}
 */
const unstored = new Map();

/** @param {"unkept" | "saved" | "foreign" | ""} name one of the notice's translated sentences */
function tell(name) {
  notice.textContent = notice.dataset[name] ?? "";
}

/** @param {string} key */
function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`chalknet ${assignment} ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(`chalknet ${assignment} ${key}`, value);
  } catch {
    unstored.set(key, value);
    tell("unkept");
  }
}

function fields() {
  return [...work.querySelectorAll("input")];
}

/** @param {HTMLInputElement} field */
function isChoice(field) {
  return field.type !== "text";
}

/** @returns {Answers} */
function readAnswers() {
  /** @type {Answers} */
  const answers = {};

  for (const field of fields()) {
    const text = isChoice(field) && !field.checked ? "" : field.value.trim();
    if (text !== "") answers[field.name] = `${answers[field.name] ?? ""} ${text}`.trim();
  }
  return answers;
}

function showProgress() {
  const count = new Set(fields().map((field) => field.name)).size;

  progress.textContent = `${Object.keys(readAnswers()).length} / ${count}`;
}

function showWhatPans() {
  for (const figure of work.querySelectorAll("figure")) {
    figure.nextElementSibling?.toggleAttribute("hidden", figure.scrollWidth <= figure.clientWidth + 1);
  }
}

function showVariant() {
  const variant = variants[chooser.selectedIndex - 1];
  /** @type {Answers} */
  const answers = JSON.parse(recall(`answers ${chooser.value}`) ?? "{}");

  work.replaceChildren(...(variant === undefined ? [] : [variant.content.cloneNode(true)]));
  for (const place of work.querySelectorAll("div")) {
    if (place.dataset.form !== undefined) place.append(forms[Number(place.dataset.form)].content.cloneNode(true));
  }
  ending.hidden = variant === undefined;
  for (const field of fields()) {
    if (isChoice(field)) field.checked = String(answers[field.name]).split(" ").includes(field.value);
    else field.value = answers[field.name] ?? "";
  }
  showProgress();
  document.dispatchEvent(new Event("redraw"));
  showWhatPans();
}

function choose() {
  tell("");
  remember("student", chooser.value);
  showVariant();
}

/** @param {Event} event */
function keep({ target }) {
  // The option "none" goes with no other.
  if (target instanceof HTMLInputElement && target.checked) {
    for (const field of fields().filter((other) => other.name === target.name && other !== target)) {
      if ("alone" in field.dataset || "alone" in target.dataset) field.checked = false;
    }
  }
  tell("");
  remember(`answers ${chooser.value}`, JSON.stringify(readAnswers()));
  showProgress();
}

function handIn() {
  const saved = new Date().toISOString();
  const body = { format: "chalknet-answers", version: 1, assignment, student: chooser.value, saved };
  const text = JSON.stringify({ ...body, answers: readAnswers() }, null, 2);
  const link = document.createElement("a");

  // With a type of its own, a browser would add that type's ending to the name.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = chooser.selectedOptions[0].dataset.file ?? "";
  link.click();
  tell("saved");
}

async function goOnFromHandIn() {
  const body = await earlier.files?.[0]?.text().then(JSON.parse).catch(() => null);
  const isKnown = [...chooser.options].slice(1).some((option) => option.value === body?.student);

  earlier.value = "";
  if (!isKnown || body.assignment !== assignment || !(body.answers instanceof Object)) {
    tell("foreign");
    return;
  }
  chooser.value = body.student;
  remember(`answers ${chooser.value}`, JSON.stringify(body.answers));
  choose();
}

/** @param {KeyboardEvent} event */
function goToNextField({ key, target }) {
  if (key === "Enter" && target instanceof HTMLInputElement) {
    fields().slice(fields().indexOf(target)).find((field) => field.name !== target.name)?.focus();
  }
}

chooser.value = recall("student") ?? "";
showVariant();
chooser.addEventListener("change", choose);
earlier.addEventListener("change", goOnFromHandIn);
work.addEventListener("input", keep);
work.addEventListener("keydown", goToNextField);
form.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("hand-in")?.addEventListener("click", handIn);
addEventListener("resize", showWhatPans);
// Another tab with the same work would otherwise overwrite it with older answers.
addEventListener("storage", showVariant);
