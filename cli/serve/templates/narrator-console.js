// The Narrator's command box.
const command = $("#command"), box = command.elements.line;
const typedBefore = [];
let unanswered = null; // the intention of the box's first line, if that came back without a reply
let recalled = 0, offer = { stem: "", words: [] };
if (matchMedia("(pointer: fine)").matches) box.focus({ preventScroll: true });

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
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) $(".row button", command).click();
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
  tell({});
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
