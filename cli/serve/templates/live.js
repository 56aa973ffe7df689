// What every live page does: follow the server's stream, and send to it.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const table = $("#table");
const base = table.dataset.base;
const SILENCE = 40_000; // well over the server's heartbeat
const shown = {};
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
  for (const [id, html] of Object.entries(regions)) {
    if (shown[id] === html) continue;
    shown[id] = html;
    if (id === "title") $("title").innerHTML = html || "Rosebook";
    else replace($(`#${id}`), html);
  }
  table.dispatchEvent(new Event("updated"));
}

function announce(text) {
  Object.assign($("#line"), { textContent: text, hidden: !text });
}

function disconnect() {
  clearTimeout(watchdog);
  source?.close();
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

// A hidden page lets go of its stream, since a browser allows only a few to one server.
function connect() {
  disconnect();
  if (ended || document.hidden) return;
  source = new EventSource(`${base}events`);
  connectIn(SILENCE);
  source.addEventListener("hello", ({ data }) => {
    run = JSON.parse(data);
    table.dataset.live = "yes";
    announce("");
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
    table.dataset.live = "no";
    announce("Out of touch with the table. Trying again…");
    connectIn(1500);
    if (refused && (await fetch(`${base}live.css`).catch(() => ({}))).status === 403) end();
  });
}

async function post(path, data) {
  try {
    const response = await fetch(base + path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(data),
      referrerPolicy: "strict-origin", // under no-referrer, some browsers withhold Origin too
    });
    if (response.status === 413) return { error: "That is too long to send.", hint: "Shorten it." };
    const json = response.headers.get("Content-Type") === "application/json";
    return json ? await response.json() : { error: await response.text(), unsure: response.status >= 500 };
  } catch {
    return { error: "The table did not answer.", hint: "Send it again: it will not be recorded twice.", unsure: true };
  }
}

// A command that got no answer keeps its id, so the server knows it if it comes again.
const unanswered = new Map();

async function send(what) {
  const key = JSON.stringify(what);
  const stamp = unanswered.get(key) ?? { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), run };
  unanswered.set(key, stamp);
  const reply = await post("command", { ...what, ...stamp });
  if (!reply.unsure) unanswered.delete(key);
  return reply;
}

// Shows a reply's refusal by its control, or clears the last one. True if there was none.
function accepted(place, reply) {
  const text = [reply.error, reply.hint].filter(Boolean).join(" ");
  Object.assign($(".refusal", place), { textContent: text, hidden: !text });
  return !text;
}

// One job at a time for each control, however often it is pressed.
async function alone(control, job) {
  if (control.getAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await job();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

function on(type, selector, handle) {
  table.addEventListener(type, (event) => {
    const target = event.target.closest(selector);
    if (!target) return;
    if (type === "submit") event.preventDefault();
    handle(target, event);
  });
}

on("click", "dialog .close", (button) => button.closest("dialog").close());
for (const type of ["visibilitychange", "online"]) addEventListener(type, connect, true);
addEventListener("pageshow", (event) => event.persisted && connect());
connect();
