// The review page. A break is an object as in core/breaks.py, and a decision is a list of them.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const STORE = `patgen-nn review ${data.book}`;
const FILTERS = {
  all: () => true,
  wrong: (entry) => entry.level === "wrong",
  open: (entry) => !entry.decision,
  decided: (entry) => Boolean(entry.decision),
};

const entries = data.words.map((word) => ({ ...word, decision: null, caret: word.faulty[0] }));
const steps = []; // for each step, the entries that it changed and their former decisions
let current = null;
let filter = "all";
let isSafe = true; // every decision is in the browser's storage or in a saved file

// Breaks

const plainBreak = (at) => ({ at, cut_before: 0, pre: "", post: "", cut_after: 0 });
const respells = (spot) => Boolean(spot.cut_before || spot.pre || spot.post || spot.cut_after);
const breakAt = (breaks, gap) => breaks.find((spot) => spot.at === gap);
const shownBreaks = (entry) => entry.decision ?? entry.breaks;
const lastGap = (entry) => entry.letters.length - data.margins[1];
const isInside = (entry, gap) => data.margins[0] <= gap && gap <= lastGap(entry);
const stretchOf = (entry, gap) => entry.stretchEnds.findIndex((end) => gap < end);

function hyphenated(letters, breaks) {
  let text = "";
  let start = 0;
  for (const spot of breaks) {
    const inCapitals = /^\p{Lu}{2}/u.test(letters.slice(spot.at - 1, spot.at + 1).join(""));
    const added = `${spot.pre}-${spot.post}`;
    text += letters.slice(start, spot.at - spot.cut_before).join("");
    text += inCapitals ? added.toUpperCase() : added;
    start = spot.at + spot.cut_after;
  }
  return text + letters.slice(start).join("");
}

const line = (entry, breaks) => hyphenated([...entry.word], breaks);

// Where a syllable rule holds, a new break takes the place of the one between the same vowels.
function withBreak(entry, breaks, spot) {
  const isRival = (other) =>
    other.at === spot.at ||
    (data.oneBreakPerStretch && stretchOf(entry, other.at) === stretchOf(entry, spot.at));
  return [...breaks.filter((other) => !isRival(other)), spot].sort((a, b) => a.at - b.at);
}

const firstChoice = (entry, gap) =>
  breakAt(entry.better, gap) ?? breakAt(entry.changes, gap) ?? plainBreak(gap);

// A gap goes from no break to a break, to its other spelling if it has one, and back.
function toggle(entry, gap) {
  if (!isInside(entry, gap)) return;
  const breaks = shownBreaks(entry);
  const [old, first, change] = [breakAt(breaks, gap), firstChoice(entry, gap), breakAt(entry.changes, gap)];
  const second = change && (respells(first) ? plainBreak(gap) : change);
  const ways = second ? [first, second] : [first];
  let next = ways[old ? ways.findIndex((way) => respells(way) === respells(old)) + 1 : 0];
  if (old && !entry.decision && respells(old) !== respells(first)) next = first;
  entry.caret = gap;
  decide([[entry, next ? withBreak(entry, breaks, next) : breaks.filter((spot) => spot !== old)]]);
}

function moveCaret(entry, step, carriesBreak) {
  const gap = Math.max(data.margins[0], Math.min(entry.caret + step, lastGap(entry)));
  const carried = carriesBreak && gap !== entry.caret && breakAt(shownBreaks(entry), entry.caret);
  entry.caret = gap;
  if (carried) {
    const others = shownBreaks(entry).filter((spot) => spot !== carried);
    decide([[entry, withBreak(entry, others, firstChoice(entry, gap))]]);
  } else {
    draw(entry);
    byId("spoken").textContent = gapName(entry, gap);
  }
}

// Decisions

function decide(changes) {
  steps.push(changes.map(([entry]) => [entry, entry.decision]));
  apply(changes);
}

function apply(changes) {
  for (const [entry, breaks] of changes) entry.decision = breaks;
  const families = new Set(changes.map(([entry]) => entry.family));
  entries.filter((entry) => families.has(entry.family)).forEach(draw);
  const [[first, breaks]] = changes;
  byId("spoken").textContent = `${line(first, breaks ?? first.breaks)}: ${stateOf(first)}`;
  remember();
  drawTotals();
}

function undo() {
  const last = steps.pop();
  if (!last) return;
  apply(last);
  last[0][0].card.hidden = false;
  select(last[0][0]);
}

// The undecided words that begin alike and are in doubt at the same place.
const formsOf = (entry) =>
  entries.filter(
    (other) => other !== entry && !other.decision && other.family === entry.family && other.shared === entry.shared,
  );

function decideForms(entry) {
  const start = entry.decision?.filter((spot) => spot.at < entry.shared);
  const forms = start ? formsOf(entry) : [];
  const breaksOf = (form) => {
    const own = stateOf(entry) === "kept" ? form.breaks : form.better;
    const shared = start.filter((spot) => isInside(form, spot.at));
    return [...shared, ...own.filter((spot) => spot.at >= entry.shared)];
  };
  if (forms.length) decide(forms.map((form) => [form, breaksOf(form)]));
}

function stateOf(entry) {
  if (!entry.decision) return entry.level === "wrong" ? "likely wrong" : "doubtful";
  const text = line(entry, entry.decision);
  return text === entry.suggested ? "accepted" : text === entry.dictionary ? "kept" : "changed";
}

const likelier = (entry) =>
  entry.level === "wrong" || entry.suggested === entry.dictionary ? "accept" : "keep";

const ACTIONS = {
  accept: (entry) => decide([[entry, entry.better]]),
  keep: (entry) => decide([[entry, entry.breaks]]),
  never: (entry) => decide([[entry, []]]),
  clear: (entry) => entry.decision && decide([[entry, null]]),
  forms: decideForms,
};

// Keeping and saving

const decided = () => entries.filter(FILTERS.decided);

function remember() {
  try {
    const pairs = decided().map((entry) => [entry.word, entry.decision]);
    localStorage.setItem(STORE, JSON.stringify(pairs));
  } catch {
    isSafe = false;
  }
}

function recall() {
  try {
    const stored = new Map(JSON.parse(localStorage.getItem(STORE)));
    for (const entry of entries) entry.decision = stored.get(entry.word) ?? null;
  } catch {
    // Some browsers give a local file no storage. The page then warns before it is closed.
  }
}

function save() {
  if (!decided().length) return;
  const text = data.header + decided().map((entry) => `${line(entry, entry.decision)}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: "reviewed.txt" }).click();
  isSafe = true;
  byId("lines").value = text;
  byId("saved").showModal();
}

// Drawing

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function gapName(entry, gap) {
  return `${entry.letters.slice(0, gap).join("")} | ${entry.letters.slice(gap).join("")}`;
}

function placeOf(entry) {
  const pages = `page${entry.pages.length > 1 ? "s" : ""} ${entry.pages.join(", ")}`;
  const times = entry.count === 1 ? "once" : `${entry.count.toLocaleString("en")} times`;
  return [
    entry.pages.length ? `printed as ${entry.printed.join(", ")} on ${pages}` : times,
    data.manyFiles && entry.file,
    entry.only_in && `only in ${entry.only_in}`,
  ].filter(Boolean).join(" · ");
}

function makeCard(entry) {
  const card = byId("card").content.firstElementChild.cloneNode(true);
  const part = (selector) => card.querySelector(selector);
  const [before, word, after] = entry.context;
  part(".times").textContent = placeOf(entry);
  part(".context").append(before, element("mark", word), after);
  part(".reason").textContent = entry.reason;
  part(".accept b").textContent = hyphenated(entry.letters, entry.better);
  part(".keep b").textContent = hyphenated(entry.letters, entry.breaks);
  part(`.${likelier(entry)}`).classList.add("likelier");
  part(".keep").hidden = entry.suggested === entry.dictionary;
  // The two buttons show two opinions already; any third one is worth a look.
  const others = Object.entries(entry.opinions).filter(
    ([, broken]) => broken !== entry.suggested && broken !== entry.dictionary,
  );
  for (const [name, broken] of others) {
    const row = part("dl").appendChild(element("div", ""));
    row.append(element("dt", `${name.replace(/^the /, "")}:`), element("dd", broken));
  }
  entry.letters.forEach((letter, gap) => {
    if (gap) {
      const button = part(".word").appendChild(element("button", "", "gap"));
      Object.assign(button, { tabIndex: -1, disabled: !isInside(entry, gap) });
      button.dataset.gap = gap;
      button.ariaLabel = gapName(entry, gap);
    }
    part(".word").append(element("span", letter));
  });
  card.dataset.word = entry.word;
  card.addEventListener("click", (event) => {
    const { gap, action } = event.target.closest("button")?.dataset ?? {};
    select(entry, false);
    if (gap) toggle(entry, Number(gap));
    if (action) ACTIONS[action](entry);
  });
  card.addEventListener("focusin", () => highlight(entry));
  return card;
}

function draw(entry) {
  const { card, decision } = entry;
  const state = stateOf(entry);
  card.classList.toggle("decided", Boolean(decision));
  card.classList.toggle("wrong", entry.level === "wrong");
  card.ariaLabel = `${line(entry, shownBreaks(entry))}, ${state}`;
  card.querySelector(".badge").textContent = state;
  card.querySelector(".accept").ariaPressed = state === "accepted";
  card.querySelector(".keep").ariaPressed = state === "kept";
  card.querySelector("[data-action=clear]").hidden = !decision;
  const forms = decision ? formsOf(entry) : [];
  Object.assign(card.querySelector("[data-action=forms]"), {
    hidden: !forms.length,
    textContent: `Also ${forms.length} more form${forms.length > 1 ? "s" : ""}`,
    title: `${forms.map((form) => form.word).join(", ")} (Shift+A, Shift+K)`,
  });
  for (const button of card.querySelectorAll(".gap")) {
    const gap = Number(button.dataset.gap);
    const spot = breakAt(shownBreaks(entry), gap);
    const offered = !decision && !spot && breakAt(entry.better, gap);
    const old = breakAt(entry.breaks, gap);
    const sign = spot || offered;
    button.textContent = sign ? `${sign.pre}-${sign.post}` : "";
    const respelt = !decision && spot && breakAt(entry.better, gap);
    if (respelt && respells(respelt) !== respells(spot)) {
      button.append(element("small", `${respelt.pre}-${respelt.post}`));
    }
    button.ariaPressed = Boolean(spot);
    const classes = {
      broken: spot,
      offered,
      faulty: spot && !decision && entry.faulty.includes(gap) && entry.suggested !== entry.dictionary,
      new: spot && (!old || respells(old) !== respells(spot)),
      caret: gap === entry.caret,
    };
    for (const [name, holds] of Object.entries(classes)) button.classList.toggle(name, Boolean(holds));
  }
}

function drawTotals() {
  const done = decided().length;
  byId("tally").textContent = entries.length ? `${done} of ${entries.length} decided` : "nothing to review";
  Object.assign(byId("progress"), { max: entries.length || 1, value: done });
  byId("save").disabled = !done;
  byId("accept-likely")?.toggleAttribute("disabled", !likelyAndOpen().length);
  for (const button of byId("filters").children) {
    button.ariaPressed = button.dataset.filter === filter;
    button.lastElementChild.textContent = entries.filter(FILTERS[button.dataset.filter]).length;
  }
}

const likelyAndOpen = () => entries.filter(FILTERS.wrong).filter(FILTERS.open);
const visible = () => entries.filter((entry) => !entry.card.hidden);
const bare = (text) => text.toLowerCase().normalize("NFD").replace(/[\p{M}\s-]/gu, "");

// A word stays in view when it is decided, so that nothing moves under the pointer.
function applyFilter() {
  const sought = bare(byId("search").value);
  for (const entry of entries) {
    entry.card.hidden = !(FILTERS[filter](entry) && bare(entry.word).includes(sought));
  }
  byId("nothing").hidden = visible().length > 0;
  if (!current || current.card.hidden) highlight(visible()[0]);
  drawTotals();
}

// Moving about

function highlight(entry) {
  for (const one of [current, entry].filter(Boolean)) {
    one.card.classList.toggle("current", one === entry);
    // Tab then visits the chosen word's buttons alone, and not those of hundreds.
    one.card.tabIndex = one === entry ? 0 : -1;
    for (const button of one.card.querySelectorAll("[data-action]")) button.tabIndex = one.card.tabIndex;
  }
  current = entry ?? null;
}

function select(entry, scrolls = true) {
  if (!entry) return;
  highlight(entry);
  entry.card.focus({ preventScroll: true });
  if (scrolls) entry.card.scrollIntoView({ block: "nearest" });
}

const step = (by) => select(visible()[visible().indexOf(current) + by]);

function decideAndGoOn(action, event) {
  if (action) ACTIONS[action](current);
  if (event.shiftKey) decideForms(current);
  step(1);
}

const WORD_KEYS = {
  arrowdown: () => step(1),
  arrowup: () => step(-1),
  enter: (event) => decideAndGoOn(!current.decision && likelier(current), event),
  home: () => select(visible()[0]),
  end: () => select(visible().at(-1)),
  arrowleft: (event) => moveCaret(current, -1, event.shiftKey),
  arrowright: (event) => moveCaret(current, 1, event.shiftKey),
  " ": () => toggle(current, current.caret),
  a: (event) => decideAndGoOn("accept", event),
  k: (event) => decideAndGoOn("keep", event),
  n: (event) => decideAndGoOn("never", event),
  backspace: () => ACTIONS.clear(current),
  delete: () => ACTIONS.clear(current),
};
const PAGE_KEYS = { u: undo, s: save, "/": () => byId("search").focus() };
const CONTROL_KEYS = { z: undo, s: save };

function actionFor(event) {
  const key = event.key.toLowerCase();
  if (event.altKey || byId("saved").open) return null;
  if (event.target === byId("search")) {
    return ["enter", "arrowdown", "escape"].includes(key) ? () => select(current) : null;
  }
  if (event.ctrlKey || event.metaKey) return CONTROL_KEYS[key];
  if (event.target.matches("button") && (key === " " || key === "enter")) return null;
  return PAGE_KEYS[key] ?? (current && WORD_KEYS[key]);
}

document.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action(event);
});
byId("filters").addEventListener("click", (event) => {
  filter = event.target.closest("button")?.dataset.filter ?? filter;
  applyFilter();
  select(current);
});
byId("search").addEventListener("input", applyFilter);
byId("save").addEventListener("click", save);
byId("saved").addEventListener("close", () => select(current, false));
byId("accept-likely")?.addEventListener("click", () => {
  decide(likelyAndOpen().map((entry) => [entry, entry.better]));
  select(visible().find(FILTERS.open));
});
addEventListener("beforeunload", (event) => isSafe || event.preventDefault());

recall();
for (const entry of entries) {
  entry.card = byId("words").appendChild(makeCard(entry));
  for (const button of entry.card.querySelectorAll("[data-action]")) button.tabIndex = -1;
}
entries.forEach(draw);
applyFilter();
select(entries.find(FILTERS.open) ?? current);
