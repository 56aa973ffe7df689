// What every live page does: ask the server for news. It answers when there is some.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const table = $("#table");
const base = table.dataset.base;
const SILENCE = 30_000; // well over the time for which the server holds a question
const MOST_WAITING = 4; // a browser has six connections to one server, for all of its windows
const PAUSE = 1000;
const DOUBLE_TAP = 450;
const seen = {}; // the mark of each region's content
// The windows of this browser tell each other when they start or stop following.
const windows = new BroadcastChannel("following"), thisWindow = Math.random(), newerWindows = new Set();
let asking, nextQuestion, ended = false, renewing = false;

// A response with its text, unless the request is aborted or outlasts the patience.
async function fetched(path, patience, options = {}, controller = new AbortController()) {
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(base + path, { ...options, signal: controller.signal }), text = await response.text();
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { status: response.status, text, data: isJson && JSON.parse(text) };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

function replace(region, html) {
  const name = (element) => element.closest("[data-name]")?.dataset.name;
  const open = new Set($$("details[open]", region).map(name));
  const focused = region.contains(document.activeElement) && document.activeElement;
  region.innerHTML = html;
  for (const details of $$("details", region)) details.open = open.has(name(details));
  const same = (element) => element.outerHTML === focused.outerHTML && name(element) === name(focused);
  if (focused) $$(focused.tagName, region).find(same)?.focus({ preventScroll: true });
}

function update(news) {
  const newest = $("#log > li")?.id;
  for (const [id, [mark, html]] of Object.entries(news)) {
    seen[id] = mark;
    if (id === "title") $("title").innerHTML = html || "Rosebook";
    else replace($(`#${id}`), html);
  }
  table.dispatchEvent(new CustomEvent("updated", { detail: Object.keys(news) }));
  if ($("#log > li")?.id !== newest) announceRoll($("#log > li"));
  fit();
}

// Whether the start of an element can be seen, and is not behind a scrolled box's edge or a sticky bar.
function inSight(element) {
  const { left, top, height } = element.getBoundingClientRect();
  return [top + 2, top + Math.min(height, 60) - 2].every((y) => element.contains(document.elementFromPoint(left + 8, y)));
}

// A new roll that is out of sight is shown for a while at the screen's edge. Whoever just sent one is told otherwise.
function announceRoll(entry) {
  if (table.matches(".players")) $(".chronicle").scrollTop = 0;
  if (!entry || $("dialog[open]") || table.matches(".shielded")) return;
  $("#newest").hidden = true;
  if ($(".working, .rolls", entry) && !inSight(entry)) flash(entry);
}

let fading;
function flash(entry) {
  const strip = Object.assign($("#newest"), { hidden: false });
  strip.replaceChildren(entry.lastElementChild.cloneNode(true));
  clearTimeout(fading);
  fading = setTimeout(() => Object.assign(strip, { hidden: true }).replaceChildren(), 8000);
}

// Nobody scrolls a shared screen, so its type shrinks until all that is read aloud is on it, and then everyone.
function fit() {
  for (const [name, box] of [["--aloud", $(".players .aloud")], ["--fit", $(".players .stage")]]) {
    for (let size = 100; box && size >= 50; size -= 4) {
      document.documentElement.style.setProperty(name, size / 100);
      if (box.scrollHeight <= box.clientHeight) break;
    }
  }
}
addEventListener("resize", fit);

function announce(text) {
  Object.assign($("#line"), { textContent: text, hidden: !text });
}

function stop() {
  clearTimeout(nextQuestion);
  asking?.abort();
  asking = null;
  windows.postMessage({ from: thisWindow, following: false });
}

// A hidden page does not ask, which leaves its connection to another.
function start() {
  stop();
  if (ended || document.hidden) return;
  newerWindows.clear();
  windows.postMessage({ from: thisWindow, following: true });
  follow(false);
}

// A window that newer ones have crowded out does not wait for its answer, and pauses instead.
async function follow(inTouch) {
  clearTimeout(nextQuestion);
  asking?.abort();
  const question = (asking = new AbortController()), began = performance.now();
  const waits = inTouch && newerWindows.size < MOST_WAITING;
  const { status, data } = await fetched(`news?seen=${Object.values(seen)}${waits ? "&wait" : ""}`, SILENCE, {}, question);
  if (asking !== question) return;
  if (status === 403) return end();
  const answered = Boolean(status === 200 && data), hasNews = answered && Object.keys(data).length > 0;
  nextQuestion = setTimeout(follow, hasNews || (answered && !inTouch) ? 0 : began + PAUSE - performance.now(), answered);
  if (hasNews) update(data);
  table.dataset.live = answered ? "yes" : "no";
  announce(answered ? "" : "Out of touch with the table. Trying again…");
}

function end() {
  ended = true;
  stop();
  if (renewing) return;
  table.replaceChildren($("#line"));
  announce("This link has been replaced. Ask the Narrator for the new one.");
}

windows.addEventListener("message", ({ data }) => {
  newerWindows[data.following ? "add" : "delete"](data.from);
  if (asking && data.following && newerWindows.size === MOST_WAITING) follow(true);
});

function on(type, selector, handle) {
  table.addEventListener(type, (event) => {
    const target = event.target.closest(selector);
    if (!target) return;
    if (type === "submit") event.preventDefault();
    handle(target, event);
  });
}

// The second tap of a double tap must not land on what the first has put under the finger.
let shield;
function ignoreSecondTap() {
  table.classList.add("shielded");
  clearTimeout(shield);
  shield = setTimeout(() => table.classList.remove("shielded"), DOUBLE_TAP);
}

// A dialog has a place in the history, so that Back closes it and does not leave the table.
function openDialog(dialog) {
  ignoreSecondTap();
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
  $("#newest").hidden = true;
  dialog.showModal();
}
history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  const top = $("dialog[open]"); // a form comes before the book that it is over, which may turn back instead
  if (top?.dispatchEvent(new Event("back", { cancelable: true }))) top.close();
  if ($("dialog[open]")) history.pushState({ dialog: true }, "");
});

on("click", "dialog .close", (button) => button.closest("dialog").close());
for (const type of ["visibilitychange", "online"]) addEventListener(type, start, true);
addEventListener("pagehide", stop);
addEventListener("pageshow", (event) => event.persisted && start());
start();
