// What every form does: its keypads for dice, and the fields that it sends.
const faces = (input) => input.value.split(/[\s,]+/).filter(Boolean);

function filledIn(form) {
  const fields = {};
  for (const [name, text] of new FormData(form)) if (text.trim()) (fields[name] ??= []).push(text.trim());
  return fields;
}

on("click", "[data-face]", (key) => {
  const group = key.closest(".faces"), input = $("input", group), entered = faces(input);
  if (!key.dataset.face) entered.pop();
  else if (entered.length < (Number(group.dataset.count) || Infinity)) entered.push(key.dataset.face);
  input.value = entered.join("  ");
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("input", ".faces", ({ form }) => {
  const button = $("[data-verb]", form), typed = $$(".faces input", form).some((input) => input.value);
  if (button.dataset.verb === "Roll") button.textContent = typed ? "Record these dice" : "Roll";
});
