// A seat: a move's button opens its form, which the server reads into a command.
const dialog = $("#move");
let intention;
const faces = (input) => input.value.split(/[\s,]+/).filter(Boolean);

function filledIn(form) {
  const fields = {};
  for (const [name, text] of new FormData(form)) if (text.trim()) (fields[name] ??= []).push(text.trim());
  return fields;
}

function relabel() {
  const button = $("[data-verb]", dialog);
  const typed = $$(".faces input", dialog).some((input) => input.value);
  button.textContent = typed && button.dataset.verb === "Roll" ? "Record these dice" : button.dataset.verb;
}

on("click", "[data-move]", (button) => alone(table, async () => {
  const reply = await post("move", { move: button.dataset.move });
  for (const old of $$("main .refusal")) old.remove();
  if (reply.error) {
    const refusal = Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: reply.error });
    return button.isConnected ? button.after(refusal) : $("#now").append(refusal);
  }
  dialog.innerHTML = reply.html;
  intention = newIntention();
  openDialog(dialog);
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
  if (!dialog.open) return;
  const reply = await send({ move: form.dataset.key, form: filledIn(form) }, intention);
  if (!form.isConnected || !accepted(form, reply)) return;
  dialog.close();
  ignoreSecondTap();
  scrollTo({ top: 0 });
}));

// A tap beside the form closes it.
dialog.addEventListener("click", (event) => event.target === dialog && !table.matches(".shielded") && dialog.close());
table.addEventListener("updated", ({ detail }) => detail.includes("log") && clearRefusals());
