// The Narrator's page: the command box, the next turn, corrections and links.
const command = $("#command"), box = command.elements.line;
const typedBefore = [];
let recalled = 0, offer = { stem: "", words: [] };

function print(place, lines = []) {
  place.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
  Object.assign(place, { hidden: !lines.length, scrollTop: 0 });
}

async function carryOut(what, place) {
  const reply = await send(what);
  print($("#answer"), reply.lines);
  return accepted(place, reply);
}

$("#notices").addEventListener("click", ({ target }) => target.closest("button")?.parentElement.remove());

// The command box

async function suggest() {
  const line = box.value, reply = line ? await post("complete", { line }) : {};
  if (line !== box.value) return false;
  offer = { stem: reply.stem, words: reply.words ?? [] };
  const chip = (word) => Object.assign(document.createElement("button"), { type: "button", textContent: word, tabIndex: -1 });
  $("#completions").replaceChildren(...offer.words.map(chip));
  return true;
}

function type(line) {
  box.value = line;
  box.focus();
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

box.addEventListener("input", suggest);
box.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && !event.shiftKey && box.value) tab();
  else if (event.key === "ArrowUp" && recalled > 0) type(typedBefore[--recalled]);
  else if (event.key === "ArrowDown" && recalled < typedBefore.length) type(typedBefore[++recalled] ?? "");
  else if (event.key === "Escape") type("");
  else return;
  event.preventDefault();
});
on("click", "#completions button", (chip) => choose(chip.textContent));

// The box is free for the next line at once. Lines go in order, and a refused one comes back.
let queue = Promise.resolve();
on("submit", "#command", () => {
  const line = box.value;
  if (!line.trim()) return;
  recalled = typedBefore.push(line);
  type("");
  queue = queue.then(async () => {
    if (await carryOut({ line }, command)) return;
    if (!box.value) type(line);
    else $(".refusal", command).prepend(`“${line.slice(0, 80)}”: `);
  });
});

on("click", "#next", (_, event) => event.detail < 2 && alone($(".turns"), () => carryOut({ words: ["next"] }, $(".turns"))));
on("click", "[data-sheet]", (button) => carryOut({ words: ["sheet", "--", button.dataset.sheet] }, command).then(() => box.focus()));

// Corrections: nothing is recorded until its preview has been seen.

const correct = $("#correct"), correction = $("form", correct);
let verb, entry, previewed;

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
  const line = correctionLine(), reply = await send({ line: correctionLine("--dry-run", "--all") });
  if (line !== correctionLine()) return;
  // The form's title, its boxes and its button say these things here.
  const terminal = /^\(dry run\) .*|^Dry run: nothing was recorded\. ?|^Add --rejudge.*|^ {2}/s;
  const lines = reply.lines?.map((each) => each.replace(terminal, "")).filter(Boolean);
  settle(accepted(correct, reply) ? { line, head: reply.head, lines } : null);
}

on("click", "[data-correct]", (button) => {
  ({ correct: verb, entry } = button.dataset);
  correction.reset();
  $("h2", correct).textContent = `${button.textContent} #${entry}`;
  $("blockquote", correct).textContent = $("p", button.closest("li")).textContent;
  $("#amendment").hidden = verb !== "amend";
  accepted(correct, {});
  settle(null);
  correct.showModal();
  if (verb === "amend") correction.elements.change.focus();
  else preview();
});

on("input", "#correct input", (input) => {
  settle(null);
  if (input.type === "checkbox") preview();
});

on("submit", "#correct form", () => alone(correction, async () => {
  if (!previewed) return preview();
  const reply = await send({ line: previewed.line, head: previewed.head });
  if (reply.stale) await preview();
  if (!accepted(correct, reply)) return;
  print($("#answer"), reply.lines);
  correct.close();
}));

// Earlier entries

let earlierFrom = 0;

async function showEarlier() {
  const reply = await post("earlier", { entry: earlierFrom });
  if (!accepted($("#back"), reply)) return;
  replace($("#earlier"), reply.html);
  for (const item of $$("#earlier > li")) if ($(`#log > #${item.id}`)) item.remove();
}

on("submit", "#back", async (form) => {
  const oldest = Number($$(".chronicle .number").at(-1).textContent);
  earlierFrom = Number(form.elements.entry.value) || Math.max(1, oldest - 1);
  form.reset();
  await showEarlier();
  ($(`#e${earlierFrom}`) ?? form).scrollIntoView({ block: "center" });
});
table.addEventListener("updated", () => earlierFrom && showEarlier());

// Links

async function showLinks(renew = "") {
  renewing = renew === "narrator";
  const reply = await post("links", { renew });
  if (accepted($("#links"), reply)) $("#links > div").innerHTML = reply.html;
  if (renewing && !reply.error) location.replace(new URL($("#links [open] a").href).pathname);
}

on("click", "#show-links", () => showLinks().then(() => $("#links").showModal()));
on("click", "[data-renew]", ({ dataset }) => {
  if (confirm(`Renew the link for ${dataset.name}? The old one stops working at once.`)) showLinks(dataset.renew);
});
