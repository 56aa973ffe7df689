// A seat: a move's button opens its form, which the server reads into a command.
const dialog = $("#move");
let intention;

on("click", "[data-move]", (button) => alone(table, async () => {
  const reply = await post("move", { move: button.dataset.move });
  for (const old of $$(":is(main, #called) .refusal")) old.remove();
  if (reply.error) {
    const refusal = Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: reply.error });
    return button.isConnected ? button.after(refusal) : $("#now").append(refusal);
  }
  dialog.innerHTML = reply.html;
  intention = newIntention();
  openDialog(dialog);
}));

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
