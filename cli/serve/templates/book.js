// The book: the server renders the place that is open, and again whenever the log changes.
const book = $("#book"), finder = $("#book [type=search]");
let trail = []; // the places that led here, this one last
let reading = false, readAgain = false;

// One question at a time, so that fast typing makes no queue.
async function read() {
  readAgain = reading;
  if (reading || !book.open) return;
  reading = true;
  const place = trail.at(-1), patience = setTimeout(() => ($(".slow", book).hidden = false), SLOW);
  const reply = await post("book", { ...place.at, players: Boolean($("[name=players]", book)?.checked) }, LINE_PATIENCE);
  clearTimeout(patience);
  $(".slow", book).hidden = true;
  reading = false;
  if (accepted(book, reply) && place.html !== reply.page) {
    const arriving = !place.html;
    replace($("nav", book), reply.tabs);
    replace($(".leaf", book), (place.html = reply.page));
    if (arriving) $(".leaf", book).scrollTop = place.scrolled ?? 0;
  }
  if (readAgain) read();
}

function turnTo(at) {
  if (trail.length) Object.assign(trail.at(-1), { html: "", scrolled: $(".leaf", book).scrollTop });
  if (at) trail.push({ at });
  else trail.pop();
  if (finder.value !== (trail.at(-1).at.find ?? "")) finder.value = trail.at(-1).at.find ?? "";
  $(".back", book).hidden = trail.length < 2;
  read();
}

on("click", "button[data-book]", (button) => {
  const { players, ...at } = JSON.parse(button.dataset.book);
  if (!book.contains(button) || button.closest("nav:not(.pager)")) trail = [];
  if (!book.contains(button)) {
    for (const other of $$("dialog[open]")) other.close();
    for (const tick of $$("[name=players]", book)) tick.checked = Boolean(players);
    $(".leaf", book).replaceChildren();
    openDialog(book);
  }
  turnTo(at);
});
on("change", "select[data-book]", ({ dataset, name, value }) => turnTo({ ...JSON.parse(dataset.book), [name]: value }));
on("change", "#book [name=players]", read);
on("input", "#book [type=search]", ({ value }) => {
  const wasFinding = trail.at(-1).at.find;
  if (wasFinding && value) trail.pop();
  if (wasFinding || value) turnTo(value ? { find: value } : null);
});
on("click", '#book [data-open^="moves "]', () => book.close());
on("click", "#book .back", () => turnTo(null));
book.addEventListener("back", (event) => trail.length > 1 && (event.preventDefault(), turnTo(null)));
book.addEventListener("click", ({ target }) => target === book && !table.matches(".shielded") && book.close());
table.addEventListener("updated", () => read());
