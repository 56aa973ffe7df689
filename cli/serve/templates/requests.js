// Sending to the server, and showing what it refuses.
const SLOW = 1500, PATIENCE = 10_000, LINE_PATIENCE = 60_000; // an audit of a long campaign takes a while
let overdue = 0;

// A request that takes long says so, and one that hangs is given up.
async function post(path, data, patience = PATIENCE) {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    overdue++;
    $("#waiting").hidden = false;
  }, SLOW);
  const { status, text, data: reply } = await fetched(path, patience, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(data),
    referrerPolicy: "strict-origin", // under no-referrer, some browsers withhold Origin too
  });
  clearTimeout(timer);
  if (late && !--overdue) $("#waiting")?.toggleAttribute("hidden", true);
  if (status === 413) return { error: "That is too long to send.", hint: "Shorten it." };
  if (reply) return reply;
  if (status >= 400 && status < 500) return { error: text.slice(0, 200) || "The table refused that." };
  return { error: "The table did not answer.", hint: "Send it again: it will not be recorded twice.", unsure: true };
}

// An intention is one thing that the user means to record: an opened form, or a line in the box.
// The server records at most one entry for it, however often it is sent, and whatever is changed in between.
const newIntention = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function send(what, intention = newIntention(), patience = PATIENCE) {
  clearRefusals();
  return post("command", { ...what, id: intention }, patience);
}

// Shows a reply's refusal by its control, or clears the last one. True if there was none.
function accepted(place, reply) {
  const text = [reply.error, reply.hint].filter(Boolean).join(" ");
  Object.assign($(".refusal", place), { textContent: text, hidden: !text });
  if (reply.remedy) {
    const { label, key, filled } = reply.remedy, button = document.createElement("button");
    Object.assign(Object.assign(button, { type: "button", textContent: label }).dataset, { open: key, values: JSON.stringify(filled) });
    $(".refusal", place).append(" ", button);
  }
  return !text;
}

function clearRefusals() {
  for (const refusal of $$("main .refusal")) refusal.hidden = true;
}

// One job at a time for each control, however often it is pressed.
async function alone(control, job) {
  if (control.getAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await job();
  } finally {
    control.removeAttribute("aria-busy");
  }
}
