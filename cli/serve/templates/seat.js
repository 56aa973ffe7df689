// A seat: what came of a tap. A move that is no longer on offer is refused beside its button.
function tell(reply, button) {
  for (const old of $$(":is(main, #called) .refusal")) old.remove();
  if (!reply.error) return showResult(reply.entry);
  const refusal = Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: reply.error });
  if (button.isConnected) button.after(refusal);
  else $("#now").append(refusal);
}

table.addEventListener("updated", ({ detail }) => detail.includes("log") && clearRefusals());

// The entry may reach the page before its reply or after it. A roll has its place; any other is shown in passing.
let awaited, followsUp;
on("click", "[data-open]", (button) => (followsUp = Boolean(button.closest("#now"))));
function showResult(entry = awaited) {
  const line = $(`#e${entry}`);
  awaited = line ? null : entry;
  if (!line) return;
  if (!(followsUp || $(".working, .rolls", line)) || !$(".latest")) return flash(line);
  const first = $("#call *") ? $("#call") : $("#now"), bar = $("#called").offsetHeight;
  scrollTo({ top: 0 });
  if ($(".latest").getBoundingClientRect().bottom > innerHeight * 0.8) scrollBy(0, first.getBoundingClientRect().top - bar - 8);
}
table.addEventListener("updated", () => awaited && setTimeout(showResult));
