// What every live page does: follow the server's stream.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const table = $("#table");
const base = table.dataset.base;
const SILENCE = 40_000; // well over the server's heartbeat
const shown = {};
const MOST_STREAMS = 4; // a browser has six connections to one server, for all of its windows
const POLL = 1000;
const DOUBLE_TAP = 450;
// The windows of this browser tell each other when they take or drop a stream.
const windows = new BroadcastChannel("streams"), thisWindow = Math.random(), newerStreams = new Set();
let run = table.dataset.run;
let source, watchdog, ended = false, renewing = false;

function replace(region, html) {
  const name = (element) => element.closest("[data-name]")?.dataset.name;
  const open = new Set($$("details[open]", region).map(name));
  const focused = region.contains(document.activeElement) && document.activeElement;
  region.innerHTML = html;
  for (const details of $$("details", region)) details.open = open.has(name(details));
  const same = (element) => element.outerHTML === focused.outerHTML && name(element) === name(focused);
  if (focused) $$(focused.tagName, region).find(same)?.focus({ preventScroll: true });
}

function update(regions) {
  const changed = Object.entries(regions).filter(([id, html]) => shown[id] !== html);
  for (const [id, html] of changed) {
    shown[id] = html;
    if (id === "title") $("title").innerHTML = html || "Rosebook";
    else replace($(`#${id}`), html);
  }
  table.dispatchEvent(new CustomEvent("updated", { detail: changed.map(([id]) => id) }));
}

function announce(text) {
  Object.assign($("#line"), { textContent: text, hidden: !text });
}

function disconnect() {
  clearTimeout(watchdog);
  if (!source) return;
  source.close();
  source = null;
  windows.postMessage({ from: thisWindow, streaming: false });
}

function connectIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, delay);
}

function end() {
  ended = true;
  disconnect();
  if (renewing) return;
  table.replaceChildren($("#line"));
  announce("This link has been replaced. Ask the Narrator for the new one.");
}

function inTouch(serverRun) {
  run = serverRun;
  table.dataset.live = "yes";
  announce("");
}

function outOfTouch() {
  table.dataset.live = "no";
  announce("Out of touch with the table. Trying again…");
}

// A window that newer ones have crowded out asks for its regions instead.
async function poll() {
  const response = await fetch(`${base}regions`, { signal: AbortSignal.timeout(10_000) }).catch(() => null);
  if (response?.status === 403) return end();
  const reply = response?.ok && (await response.json().catch(() => null));
  if (source || ended) return;
  if (reply) {
    inTouch(reply.run);
    update(reply.regions);
  } else outOfTouch();
  connectIn(POLL);
}

windows.addEventListener("message", ({ data }) => {
  if (data.streaming) newerStreams.add(data.from);
  else newerStreams.delete(data.from);
  if (source && newerStreams.size >= MOST_STREAMS) connect();
});

// A hidden page lets go of its stream, since a browser allows only a few to one server.
function connect() {
  disconnect();
  if (ended || document.hidden) return;
  if (newerStreams.size >= MOST_STREAMS) return poll();
  source = new EventSource(`${base}events`);
  newerStreams.clear();
  windows.postMessage({ from: thisWindow, streaming: true });
  connectIn(SILENCE);
  source.addEventListener("hello", ({ data }) => {
    inTouch(JSON.parse(data));
    connectIn(SILENCE);
  });
  source.addEventListener("regions", ({ data }) => {
    update(JSON.parse(data));
    connectIn(SILENCE);
  });
  source.addEventListener("closed", end);
  source.addEventListener("error", async () => {
    const refused = source.readyState === EventSource.CLOSED;
    disconnect();
    outOfTouch();
    connectIn(1500);
    if (refused && (await fetch(`${base}live.css`).catch(() => ({}))).status === 403) end();
  });
}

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

function openDialog(dialog) {
  ignoreSecondTap();
  dialog.showModal();
}

on("click", "dialog .close", (button) => button.closest("dialog").close());
for (const type of ["visibilitychange", "online"]) addEventListener(type, connect, true);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && connect());
connect();
