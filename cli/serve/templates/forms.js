// Dialogs: a button names one, and the server renders it and reads what it sends. Each page has its own `tell`.
const dialog = $("#dialog");
const TYPING = 250;
let intention, previewed, previewTimer, opening = 0;
let opened; // the button that opened the dialog, and the names of the controls that have been changed since
const halfFilled = new Map();
const valuesOf = (button) => JSON.parse(button.dataset.values ?? "{}");

function filledIn(form) {
  const fields = {};
  for (const [name, text] of new FormData(form)) if (text.trim()) (fields[name] ??= []).push(text.trim());
  return fields;
}

on("click", "[data-face]", (key) => {
  const group = key.closest(".faces"), input = $("input", group), entered = input.value.split(/[\s,]+/).filter(Boolean);
  if (!key.dataset.face) entered.pop();
  else if (entered.length < (Number(group.dataset.count) || Infinity)) entered.push(key.dataset.face);
  input.value = entered.join("  ");
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("input", ".faces", ({ form }) => {
  const button = $("[data-verb]", form), typed = $$(".faces input", form).some((input) => input.value);
  if (button.dataset.verb === "Roll") button.textContent = typed ? "Record these dice" : "Roll";
});

on("click", "[data-open]", async (button, { target }) => {
  if (target.matches("[data-send]")) return; // on a card
  const asked = ++opening, name = button.dataset.open + (button.dataset.values ?? "");
  const reply = await post("dialog", { move: button.dataset.open, form: valuesOf(button) }, LINE_PATIENCE);
  if (asked !== opening) return;
  if (reply.error) {
    dialog.close();
    return book.open ? accepted(book, reply) : tell(reply, button);
  }
  if (dialog.open) keep();
  dialog.innerHTML = reply.html;
  opened = { name, changed: new Set() };
  intention = newIntention();
  previewed = null;
  if (dialog.open) ignoreSecondTap();
  else openDialog(dialog);
  dialog.scrollTop = 0;
  const first = $(".control :is(input, textarea, select)", dialog), form = $("form[data-previews]", dialog);
  const typesFirst = !form && first?.matches("textarea, :not([type], [inputmode], .other, select)") && !first.value;
  (typesFirst ? first : $("h2", dialog)).focus();
  restore($("form[data-key]", dialog));
  if (!form) return;
  settle(form, null);
  preview(form);
});

// Shows a refusal and the control at fault, and offers to overrule one that can be.
function passed(form, reply) {
  if (reply.overrulable) {
    $(".overrule", form).hidden = false;
    ignoreSecondTap();
  }
  for (const control of $$("[name]", form)) {
    const atFault = reply.field && [control.name, control.name.split(":")[0]].includes(reply.field);
    control.closest(".control")?.classList.toggle("at-fault", Boolean(atFault));
    if (atFault) control.closest("details")?.setAttribute("open", "");
  }
  $(".at-fault", form)?.scrollIntoView({ block: "center" });
  return accepted($("footer", form), reply);
}

// Nothing is corrected until its preview has been seen.
async function preview(form) {
  clearTimeout(previewTimer);
  const what = { move: form.dataset.key, form: filledIn(form) }, reply = await send(what, newIntention(), LINE_PATIENCE);
  if (!form.isConnected || JSON.stringify(what.form) !== JSON.stringify(filledIn(form))) return;
  settle(form, passed(form, reply) ? { ...what, head: reply.head } : null);
  print($(".said", form), reply.lines);
  for (const term of $$("[data-term]", form)) term.hidden = !($(":checked", term) || reply.terms?.includes(term.dataset.term));
}

function settle(form, seen) {
  previewed = seen;
  form.toggleAttribute("data-previewed", Boolean(seen));
  $(".primary", form).textContent = seen ? $(".primary", form).dataset.verb : "Show what changes";
}

on("submit", "#dialog form[data-key]", (form) => alone(form, async () => {
  const previews = "previews" in form.dataset;
  if (!dialog.open) return;
  if (previews && !previewed) return preview(form).then(ignoreSecondTap);
  const reply = await send(previewed ?? { move: form.dataset.key, form: filledIn(form) }, intention, previews ? LINE_PATIENCE : PATIENCE);
  if (form.isConnected && (reply.unsure || !reply.error)) opened.changed.clear(); // it is, or may be, recorded
  if (reply.stale) await preview(form);
  if (!form.isConnected || !passed(form, reply)) return;
  dialog.close();
  if ("plays" in form.dataset) book.close();
  ignoreSecondTap();
  tell(reply);
}));

on("click", ".overrule button", ({ form }) => {
  $(".overrule input", form).name = "overrule"; // only now is it sent
  $(".primary", form).click();
});

// A form that has been changed is another thing for the rules to judge.
function withdrawOverruling(form) {
  $(".overrule input", form).removeAttribute("name");
  $(".overrule", form).hidden = true;
}

on("input", "#dialog form", (form, { target }) => {
  if ($(".overrule", form) && !target.closest("footer")) withdrawOverruling(form);
  if (target.matches(".other")) for (const chip of $$("[type=radio]", target.parentElement)) chip.checked = false;
  if (target.matches("[type=radio]")) for (const other of $$(".other", target.closest(".chips"))) other.value = "";
  if (target.checked && target.matches(".chips [type=checkbox]")) untickOverlaps(target);
  if (target.name && target.name !== "overrule") opened.changed.add(target.name);
  if (target.matches(".chips input, select") || $(".says", form)) renewChoices(form, target);
  if (!("previews" in form.dataset)) return;
  settle(form, null);
  clearTimeout(previewTimer);
  previewTimer = setTimeout(preview, TYPING, form);
});

// Whoever taps Kel does not mean the whole party too, nor the other way round.
function untickOverlaps(ticked) {
  const covers = (word, other) => JSON.parse(word.dataset.covers ?? "[]").includes(other.value);
  for (const other of $$(":checked", ticked.closest(".chips"))) other.checked = !(covers(ticked, other) || covers(other, ticked));
}

// Some choices follow from others, as a character's skills do from who it is.
async function renewChoices(form, cause) {
  if (!$("[data-dependent]", form)) return;
  const values = filledIn(form), reply = await post("dialog", { move: form.dataset.key, form: values });
  if (!reply.html || JSON.stringify(values) !== JSON.stringify(filledIn(form))) return;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: reply.html }).content;
  for (const old of $$("[data-dependent]", form)) {
    const renewed = $(`[data-dependent="${CSS.escape(old.dataset.dependent)}"]`, fresh);
    if (renewed && !old.contains(cause) && renewed.textContent !== old.textContent) old.replaceWith(renewed);
  }
  return true;
}

on("click", "[data-suggest]", (button) => {
  const input = $("input", button.closest(".control")), count = input.value.match(/^\d[\d,]* ?(?=$| )/)?.[0];
  input.value = input.name === "item" && count ? `${count.trim()} ${button.dataset.suggest}` : button.dataset.suggest;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A tap adds a name to a list. Another takes it out again, or makes it one more of something that is counted.
on("click", "[data-add]", ({ dataset: { add, counts }, parentElement }) => {
  const input = $("input", parentElement.closest(".control")), names = input.value.split(/\s*,\s*/).filter(Boolean);
  const at = names.findIndex((name) => name.replace(/ x\d+$/, "") === add);
  if (at < 0) names.push(add);
  else if (counts) names[at] = `${add} x${Number(names[at].slice(add.length + 2) || 1) + 1}`;
  else names.splice(at, 1);
  input.value = names.join(", ");
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// The reader goes by a byte order mark, and otherwise takes the file as UTF-8.
on("change", "#dialog [type=file]", ({ files, form }) => {
  const reader = new FileReader(), box = $("textarea", form);
  reader.onloadend = () => {
    const unread = reader.error || /[\0\uFFFD]/.test(reader.result);
    if (!accepted($("footer", form), unread ? { error: "That file is not UTF-8 text.", hint: "Open it, and paste what it shows." } : {})) return;
    box.value = reader.result;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  if (files[0]) reader.readAsText(files[0]);
});

// Back, Escape and a tap beside a form put it away as it is, until its button opens it again. Only × throws it away.
function keep() {
  const form = $("form[data-key]", dialog);
  if (form && opened.changed.size) halfFilled.set(opened.name, { changed: new Set(opened.changed), values: filledIn(form) });
}

async function restore(form) {
  const { changed, values } = halfFilled.get(opened.name) ?? {};
  halfFilled.delete(opened.name);
  if (!form || !changed) return;
  const putBack = () => {
    for (const control of $$("[name]", form).filter(({ name }) => changed.has(name))) {
      const held = values[control.name] ?? [""], chips = $$(":checked", control.closest(".chips") ?? control).map((it) => it.value);
      if (control.matches("[type=radio], [type=checkbox]")) control.checked = held.includes(control.value);
      else control.value = held.find((value) => !chips.includes(value)) ?? "";
      control.closest("details")?.setAttribute("open", "");
    }
    $(".faces input", form)?.dispatchEvent(new Event("input", { bubbles: true }));
  };
  opened.changed = changed;
  $(".kept", form).hidden = false;
  putBack();
  if (await renewChoices(form, form)) putBack();
}

dialog.addEventListener("close", () => dialog.open || keep());
on("click", "#dialog .close", () => opened.changed.clear());
dialog.addEventListener("click", ({ target }) => target === dialog && !table.matches(".shielded") && dialog.close());
