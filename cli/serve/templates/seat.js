// A seat: what came of a tap. A move that is no longer on offer is refused beside its button.
function tell(reply, button) {
  for (const old of $$(":is(main, #called) .refusal")) old.remove();
  if (!reply.error) return scrollTo({ top: 0 });
  const refusal = Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: reply.error });
  if (button.isConnected) button.after(refusal);
  else $("#now").append(refusal);
}

table.addEventListener("updated", ({ detail }) => detail.includes("log") && clearRefusals());
