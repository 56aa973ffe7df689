// The Narrator's page: what came of a tap, the next turn, earlier entries and links.
const outcome = $("#outcome");
let told; // the entry that the outcome tells of, until there is a later one
let followsTurn = false;

function print(place, lines = []) {
  place.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
  Object.assign(place, { hidden: !lines.length, scrollTop: 0 });
}

$("#notices").addEventListener("click", ({ target }) => target.closest("button")?.parentElement.remove());

// What came of a button or a form, with the moves that can follow it.
function tell(reply) {
  accepted(outcome, reply);
  $(".follows", outcome).innerHTML = reply.html ?? "";
  print($(".lines", outcome), reply.lines);
  print($("#answer"));
  outcome.hidden = !(reply.error || reply.html || reply.lines?.length);
  outcome.scrollTop = 0;
  if ($(".scene", outcome)) scrollTo({ top: 0 }); // where a prepared one has its text
  told = reply.entry;
  if (reply.html && !$(".correction:only-child", outcome)) $(".chronicle").scrollTop = 0; // where the entry is
}
table.addEventListener("updated", () => Number($("#log .number")?.textContent) > told && tell({}));
on("click", "#outcome .close", () => tell({}));

// A button is rendered anew whenever play moves on, so pressing the same one again is the same intention.
const intentions = new WeakMap();
on("click", "[data-send]", (button, event) => event.detail < 2 && alone(table, async () => {
  if (!intentions.has(button)) intentions.set(button, newIntention());
  followsTurn = button.id === "next";
  const reply = await send({ move: button.dataset.send, form: valuesOf(button) }, intentions.get(button));
  if (!reply.unsure) intentions.delete(button);
  tell(reply);
}));
table.addEventListener("updated", ({ detail }) => {
  if (followsTurn && detail.includes("order")) $(".acting")?.closest(".card").scrollIntoView({ block: "nearest" });
  followsTurn = false;
  table.style.setProperty("--turns", `${$(".turns").offsetHeight}px`); // the console sticks beneath that bar
});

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

// The clipboard's own API is closed to a page without HTTPS.
on("click", "button[data-copy]", (button) => {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", button.dataset.copy);
    event.preventDefault();
  };
  getSelection().selectAllChildren($("h3", book));
  document.addEventListener("copy", fill, { once: true });
  if (document.execCommand("copy")) button.textContent = "Copied";
  getSelection().removeAllRanges();
});
