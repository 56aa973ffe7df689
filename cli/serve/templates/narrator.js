// The Narrator's page: the command box, the next turn, corrections and links.
const command = $("#command"), box = command.elements.line;
const typedBefore = [];
const LINE_PATIENCE = 60_000; // an audit of a long campaign takes a while
let unanswered = null; // the intention of the box's first line, if that came back without a reply
let recalled = 0, offer = { stem: "", words: [] };

function print(place, lines = []) {
  place.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
  Object.assign(place, { hidden: !lines.length, scrollTop: 0 });
}

$("#notices").addEventListener("click", ({ target }) => target.closest("button")?.parentElement.remove());

// The command box

async function suggest() {
  const line = box.value, reply = line && !line.includes("\n") ? await post("complete", { line }) : {};
  if (line !== box.value) return false;
  offer = { stem: reply.stem, words: reply.words ?? [] };
  const chip = (word) => Object.assign(document.createElement("button"), { type: "button", textContent: word, tabIndex: -1 });
  $("#completions").replaceChildren(...offer.words.map(chip));
  return true;
}

function type(line) {
  box.value = line;
  box.focus();
  edited();
}

function edited() {
  box.rows = Math.min(box.value.split("\n").length, 8);
  if (!box.value) unanswered = null;
  suggest();
}

const choose = (word) => type(offer.stem + word + (word.endsWith("=") ? "" : " "));

async function tab() {
  if (!(await suggest()) || !offer.words.length) return;
  const [first, ...others] = offer.words;
  let shared = first;
  while (!others.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  if (others.length && (offer.stem + shared).length > box.value.length) type(offer.stem + shared);
  else choose(first);
}

box.addEventListener("input", edited);
box.addEventListener("beforeinput", () => {
  if (box.selectionEnd - box.selectionStart === box.value.length) unanswered = null; // typed over, so another line
});
box.addEventListener("keydown", (event) => {
  const oneLine = !box.value.includes("\n");
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) command.requestSubmit();
  else if (event.key === "Tab" && !event.shiftKey && box.value && oneLine) tab();
  else if (event.key === "ArrowUp" && oneLine && recalled > 0) recall(--recalled);
  else if (event.key === "ArrowDown" && oneLine && recalled < typedBefore.length) recall(++recalled);
  else if (event.key === "Escape") {
    type("");
    clearRefusals();
  } else return;
  event.preventDefault();
});
on("click", "#completions button", (chip) => choose(chip.textContent));

function recall(index) {
  unanswered = null;
  type(typedBefore[index] ?? "");
}

// Typing goes to the box, whichever button was used last. Otherwise each space would press that button again.
addEventListener("keydown", (event) => {
  if (event.key?.length !== 1 || event.ctrlKey || event.metaKey || $("dialog[open]")) return;
  if (event.key !== " " && !event.target.closest("input, textarea, select")) box.focus();
});
on("click", "main button, main summary, #next", (control, event) => event.detail && control.blur());

// The box is free for the next line at once, and lines go in order.
const queue = [];
on("submit", "#command", () => {
  const lines = box.value.split("\n").filter((line) => line.trim()), idle = !queue.length;
  queue.push(...lines.map((line, index) => ({ line, intention: (!index && unanswered) || newIntention() })));
  recalled = typedBefore.push(...lines);
  type("");
  if (idle && lines.length) runQueue();
});

async function runQueue() {
  const answers = [];
  while (queue.length) {
    const { line, intention } = queue[0], reply = await send({ line }, intention, LINE_PATIENCE);
    answers.push(...(reply.lines ?? []));
    print($("#answer"), answers);
    if (answers.length > reply.lines?.length) $("#answer").scrollTop = $("#answer").scrollHeight;
    if (!accepted(command, reply)) return giveBack(reply);
    queue.shift();
  }
}

// A refused line returns to the box, with those behind it: they may have counted on it.
function giveBack(reply) {
  const [{ line, intention }] = queue, lines = queue.splice(0).map((each) => each.line);
  if (lines.length > 1 || box.value) $(".refusal", command).prepend(`“${line.slice(0, 80)}”: `);
  if (lines.length > 1) $(".refusal", command).append(" The lines after it have not been run.");
  type([...lines, box.value].filter(Boolean).join("\n"));
  unanswered = reply.unsure ? intention : null;
}

// The button is rendered anew for each turn, so pressing the same one again is the same intention.
const turnIntentions = new WeakMap();
on("click", "#next", (button, event) => event.detail < 2 && alone($(".turns"), async () => {
  if (!turnIntentions.has(button)) turnIntentions.set(button, newIntention());
  const reply = await send({ words: ["next"] }, turnIntentions.get(button));
  if (!reply.unsure) turnIntentions.delete(button);
  print($("#answer"), reply.lines);
  accepted($(".turns"), reply);
}));
table.addEventListener("updated", ({ detail }) => detail.includes("order") && accepted($(".turns"), {}));

on("click", "[data-sheet]", async (button) => {
  const reply = await send({ words: ["sheet", "--", button.dataset.sheet] });
  print($("#answer"), reply.lines);
  accepted(command, reply);
  box.focus();
});

// Corrections: nothing is recorded until its preview has been seen.

const correct = $("#correct"), correction = $("form", correct);
let verb, entry, previewed, correcting;

function correctionLine(...more) {
  const terms = $$("[name=term]:checked", correct).map((tick) => tick.value);
  return [verb, ...more, ...terms, entry, verb === "amend" ? correction.elements.change.value : ""].join(" ");
}

function settle(preview) {
  previewed = preview;
  $(".primary", correct).textContent = preview ? `Confirm ${verb}` : "Show what changes";
  print($(".said", correct), preview?.lines);
}

async function preview() {
  const line = correctionLine(), reply = await send({ line: correctionLine("--dry-run", "--all") }, newIntention(), LINE_PATIENCE);
  if (line !== correctionLine()) return;
  // The form's title, its boxes and its button say these things here.
  const terminal = /^\(dry run\) .*|^Dry run: nothing was recorded\. ?|^Add --rejudge.*|^ {2}/s;
  const lines = reply.lines?.map((each) => each.replace(terminal, "")).filter(Boolean);
  settle(accepted(correct, reply) ? { line, head: reply.head, lines } : null);
}

on("click", "[data-correct]", (button) => {
  ({ correct: verb, entry } = button.dataset);
  correcting = newIntention();
  correction.reset();
  $("h2", correct).textContent = `${button.textContent} #${entry}`;
  $("blockquote", correct).textContent = $("p", button.closest("li")).textContent;
  $("#amendment").hidden = verb !== "amend";
  accepted(correct, {});
  settle(null);
  openDialog(correct);
  if (verb === "amend") correction.elements.change.focus();
  else preview();
});

on("input", "#correct input", (input) => {
  settle(null);
  if (input.type === "checkbox") preview();
});

on("submit", "#correct form", () => alone(correction, async () => {
  if (!previewed) return preview();
  const reply = await send({ line: previewed.line, head: previewed.head }, correcting, LINE_PATIENCE);
  if (reply.stale) await preview();
  if (!accepted(correct, reply)) return;
  print($("#answer"), reply.lines);
  correct.close();
}));

// Earlier entries

// The entries shown beneath the log run from `last` back to `first`. With no `last`, they join on to the log.
let earlier = null, earlierAsked = 0;

async function showEarlier(range = earlier) {
  const asked = ++earlierAsked, reply = await post("earlier", (earlier = range));
  if (asked === earlierAsked && accepted($("#back"), reply)) replace($("#earlier"), reply.html);
}

on("submit", "#back", async (form) => {
  const wanted = Number(form.elements.entry.value), oldest = Number($$(".chronicle .number").at(-1).textContent);
  const from = wanted || Math.max(1, oldest - 1), first = Math.max(1, from - Number(form.dataset.step) + 1);
  form.reset();
  if (!$(`#e${from}`)) await showEarlier({ first, last: wanted || (earlier?.last ?? 0) });
  ($(`#e${from}`) ?? form).scrollIntoView({ block: "center" });
});
on("click", "[data-range]", (button) => showEarlier(JSON.parse(button.dataset.range)));
table.addEventListener("updated", ({ detail }) => earlier && detail.includes("log") && showEarlier());

// Links

async function showLinks(renew = "") {
  renewing = renew === "narrator";
  const reply = await post("links", { renew });
  if (accepted($("#links"), reply)) $("#links > div").innerHTML = reply.html;
  if (renewing && !reply.error) location.replace(new URL($("#links [open] a").href).pathname);
}

on("click", "#show-links", () => showLinks().then(() => openDialog($("#links"))));
on("click", "[data-renew]", ({ dataset }) => {
  if (confirm(`Renew the link for ${dataset.name}? The old one stops working at once.`)) showLinks(dataset.renew);
});
