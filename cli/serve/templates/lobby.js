// The page that starts a campaign. Its address then becomes the Narrator's.
const form = document.querySelector("form"), refusal = form.querySelector(".refusal"), button = form.querySelector("button");

async function start() {
  const response = await fetch("start", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(Object.fromEntries(new FormData(form))),
    referrerPolicy: "strict-origin", // under no-referrer, some browsers withhold Origin too
  });
  return response.json();
}

async function tableOpens() {
  for (let tries = 0; tries < 100; tries++) {
    if ((await fetch("live.css").catch(() => ({}))).ok) return;
    await new Promise((resume) => setTimeout(resume, 150));
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  const reply = await start().catch(() => ({ error: "Rosebook did not answer.", hint: "Load this page again." }));
  if (!reply.error) return tableOpens().then(() => location.reload());
  Object.assign(refusal, { textContent: `${reply.error} ${reply.hint ?? ""}`, hidden: false });
  button.disabled = false;
});
