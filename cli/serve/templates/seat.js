// A seat: a move's button opens its form, whose controls add up to the words of a command.
const dialog = $("#move");
const faces = (input) => input.value.split(/[\s,]+/).filter(Boolean);

function wordsOf(form) {
  const given = $$("[data-prefix]", form).filter((it) => it.value.trim() && (it.checked || !/radio|checkbox/.test(it.type)));
  const options = given.filter((it) => it.dataset.prefix).map((it) => it.dataset.prefix + it.value.trim());
  const rest = given.filter((it) => !it.dataset.prefix).map((it) => it.value.trim());
  return [...JSON.parse(form.dataset.words), ...options, ...(rest.length ? ["--", ...rest] : [])];
}

function relabel() {
  const button = $("[data-verb]", dialog);
  const typed = $$(".faces input", dialog).some((input) => input.value);
  button.textContent = typed && button.dataset.verb === "Roll" ? "Record these dice" : button.dataset.verb;
}

on("click", "[data-move]", (button) => alone(table, async () => {
  const reply = await post("move", { words: JSON.parse(button.dataset.move) });
  $("#moves .refusal, #now .refusal")?.remove();
  if (reply.error) {
    const refusal = Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: reply.error });
    return button.after(refusal);
  }
  dialog.innerHTML = reply.html;
  dialog.showModal();
}));

on("click", "[data-face]", (key) => {
  const group = key.closest(".faces"), input = $("input", group), entered = faces(input);
  if (!key.dataset.face) entered.pop();
  else if (entered.length < (Number(group.dataset.count) || Infinity)) entered.push(key.dataset.face);
  input.value = entered.join("  ");
  relabel();
});

on("input", ".faces", relabel);

on("submit", "#move form", (form) => alone(form, async () => {
  if (!dialog.open || !accepted(form, await order({ words: wordsOf(form) }))) return;
  dialog.close();
  scrollTo({ top: 0 });
}));

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
