// Shows the states that replay_frames.py rendered. It knows no rule, and adds no text of a user's that was not escaped there.
(() => {
  const $ = (id) => document.getElementById(id);
  const pool = data.pool;
  const slider = $("slider"), log = $("log"), scroll = $("scroll");
  const REACH = 40, PACE = 1100;  // entries kept on each side of the current one; milliseconds a step
  const EDGE = 48;  // pixels of the replay that must show for it to be in view
  let history = "corrected", frames = data.corrected, step = 0, timer = 0, linking = 0;
  let first = 0, last = -1;  // the steps in the log
  const cards = new Map(), drawn = {};

  // The index of the last of `count` items whose key is at most `step`, or -1.
  function latest(count, key) {
    let low = 0, high = count;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (key(middle) <= step) low = middle + 1; else high = middle;
    }
    return low - 1;
  }

  function changed(what, value) {
    return drawn[what] !== value && ((drawn[what] = value), true);
  }

  function card(id) {
    const markup = frames.cards[id].map((line) => pool[line[2 * latest(line.length / 2, (i) => line[2 * i]) + 1]] ?? "").join("\n");
    const old = cards.get(id);
    if (!changed(id, markup)) return old;
    const holder = document.createElement("template");
    holder.innerHTML = markup;
    const fresh = holder.content.firstElementChild, details = fresh.querySelector("details");
    const focused = old?.contains(document.activeElement);
    if (details && old?.querySelector("details[open]")) details.open = true;
    old?.replaceWith(fresh);
    if (focused) fresh.querySelector("summary")?.focus({ preventScroll: true });
    cards.set(id, fresh);
    return fresh;
  }

  const changesNow = (id) => step > 0 && frames.cards[id].some((line) => line[2 * latest(line.length / 2, (i) => line[2 * i])] === step);

  // Scrolls the list of sheets to those that this entry changed. If they lie too far apart, they go to its top.
  function revealChanged() {
    const list = $("cards"), sheets = [...list.querySelectorAll(".changed")];
    list.classList.remove("gathered");
    if (!sheets.length) return;
    const top = () => sheets[0].offsetTop, bottom = () => sheets.at(-1).offsetTop + sheets.at(-1).offsetHeight;
    list.classList.toggle("gathered", bottom() - top() > list.clientHeight);
    list.scrollTop = Math.min(top(), Math.max(list.scrollTop, bottom() - list.clientHeight));
  }

  // Only a reader's own move scrolls the page: a replay that is left playing must not pull them back.
  function revealStage() {
    if (timer || $("cards").querySelector(".changed")) $("stage").scrollIntoView({ block: "nearest" });
  }

  function showCards() {
    const cast = pool[frames.casts[step]];
    const shown = cast.split(" ").filter(Boolean).map((part) => {
      const id = part.replace("*", ""), element = card(id);
      element.classList.toggle("changed", changesNow(id));
      element.classList.toggle("acting", part.endsWith("*"));
      return element;
    });
    if (changed("cast", cast.replaceAll("*", ""))) $("cards").replaceChildren(...shown);
    revealChanged();
  }

  const anchor = (at) => `#${history === "played" ? "played-" : ""}e${frames.entries[at]}`;

  function items(from, to) {
    let markup = "";
    for (let at = from; at <= to; at++) {
      markup += `<li class="${pool[frames.genres[at]]}" data-step="${at}"><a class="number" tabindex="-1" href="${anchor(at)}">${frames.entries[at]}</a><div>${pool[frames.texts[at]]}</div></li>`;
    }
    return markup;
  }

  function showLog(follow) {
    const end = frames.entries.length - 1;
    if (follow && (Math.max(0, step - 12) < first || Math.min(end, step + 12) > last)) {
      [first, last] = [Math.max(0, step - REACH), Math.min(end, step + REACH)];
      log.innerHTML = items(first, last);
    }
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = log.children[step - first];
    current.setAttribute("aria-current", "step");
    if (follow) scroll.scrollTop = current.offsetTop - Math.max(0, (scroll.clientHeight - current.offsetHeight) * 0.6);
    $("spoken").textContent = timer ? "" : current.lastChild.textContent;
  }

  // The log grows as a reader scrolls towards either end.
  scroll.addEventListener("scroll", () => {
    const end = frames.entries.length - 1;
    if (scroll.scrollTop < 200 && first > 0) {
      const height = log.offsetHeight, from = Math.max(0, first - REACH);
      log.insertAdjacentHTML("afterbegin", items(from, first - 1));
      first = from;
      scroll.scrollTop += log.offsetHeight - height;
    } else if (scroll.scrollTop + scroll.clientHeight > log.offsetHeight - 200 && last < end) {
      log.insertAdjacentHTML("beforeend", items(last + 1, (last = Math.min(end, last + REACH))));
    }
  });

  // Scenes and rounds are offered for the session that the replay is in.
  function showJumps() {
    const sessions = frames.sessions, session = latest(sessions.length, (i) => sessions[i][0]);
    const from = sessions[session]?.[0] ?? 0, to = sessions[session + 1]?.[0] ?? Infinity;
    const refill = changed("jumps", history + session);
    for (const [name, marks] of [["session", sessions], ["scene", frames.scenes], ["round", frames.rounds]]) {
      const select = $(`to-${name}`);
      if (refill) {
        const offered = marks.filter(([at]) => name === "session" || (from <= at && at < to));
        select.replaceChildren(new Option(`${name[0].toUpperCase()}${name.slice(1)}…`, ""), ...offered.map(([at, label]) => new Option(label, at)));
        select.disabled = !offered.length;
      }
      if (select !== document.activeElement) select.value = "";
    }
  }

  function go(to, follow = true) {
    step = Math.max(0, Math.min(frames.entries.length - 1, to));
    $("missing").textContent = "";
    slider.value = step;
    slider.setAttribute("aria-valuetext", `Entry ${frames.entries[step]}`);
    $("link").href = anchor(step);
    $("link").textContent = `#${frames.entries[step]}`;
    if (changed("place", frames.places[step])) $("place").innerHTML = pool[frames.places[step]];
    showCards();
    showJumps();
    showLog(follow);
  }

  const inView = () => { const box = $("replay").getBoundingClientRect(); return box.bottom > EDGE && box.top < innerHeight - EDGE; };

  // Browsers limit how often the address may change, so it follows only once the replay rests.
  // It is left alone for a reader who has gone on to another chapter.
  function move(to, follow) {
    go(to, follow);
    clearTimeout(linking);
    linking = setTimeout(() => inView() && window.history.replaceState(null, "", anchor(step)), 400);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    $("play").textContent = "Play";
  }

  function play() {
    if (step === frames.entries.length - 1) move(0);
    $("play").textContent = "Pause";
    timer = setInterval(() => {
      move(step + 1);
      if (step === frames.entries.length - 1) pause();
    }, PACE);
    revealStage();
  }

  function open(name, entry) {
    [history, frames, first, last] = [name, data[name], 0, -1];
    document.querySelector(`[name=history][value=${name}]`).checked = true;
    slider.max = frames.entries.length - 1;
    const at = frames.entries.indexOf(entry);
    go(at >= 0 ? at : frames.entries.findLastIndex((each) => each < entry));
  }

  function follow(hash) {
    const found = /^#(played-)?e(\d+)$/.exec(hash);
    if (!found) return;
    clearTimeout(linking);
    pause();
    const entry = Number(found[2]), histories = found[1] ? ["played", "corrected"] : ["corrected", "played"];
    const holder = histories.find((name) => data[name].entries.includes(entry));
    $("replay").scrollIntoView();
    if (holder) {
      open(holder, entry);
      revealStage();
    } else {
      $("missing").textContent = `Entry #${found[2]} is not in this report.`;
    }
  }

  const overflows = (element) => element.scrollWidth > element.clientWidth;
  const seek = (to, follow) => { pause(); move(to, follow); revealStage(); };
  slider.addEventListener("input", () => seek(Number(slider.value)));
  $("back").addEventListener("click", () => seek(step - 1));
  $("forward").addEventListener("click", () => seek(step + 1));
  $("play").addEventListener("click", () => (timer ? pause() : play()));
  $("replay").addEventListener("change", ({ target }) => {
    if (target === slider) return;
    if (target.name === "history") open(target.value, frames.entries[step]);
    if (target.value) seek(target.name ? step : Number(target.value));
  });
  log.addEventListener("click", ({ target }) => {
    if (!target.closest("a") && target.closest("li")) seek(Number(target.closest("li").dataset.step), false);
  });
  // The place that a link leaves is kept with its step of the browser's history, for Back to return to.
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    clearTimeout(linking);
    window.history.replaceState({ top: scrollY, history, entry: frames.entries[step] }, "");
    if (link.hash !== location.hash) return;
    event.preventDefault();  // the browser would add no step
    window.history.pushState(null, "");
    $(link.hash.slice(1))?.scrollIntoView();
    follow(link.hash);
  });
  function arrive() {
    const left = window.history.state;
    if (!left) return follow(location.hash);
    pause();
    open(left.history, left.entry);
    scrollTo({ top: left.top, behavior: "instant" });
  }
  addEventListener("popstate", () => window.history.state && arrive());
  addEventListener("hashchange", arrive);
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.target.type === "search" || !inView()) return;
    event.preventDefault();  // a menu or the history switch keeps only ↑ and ↓
    seek(step + by);
  });

  for (const table of document.querySelectorAll(".wide")) {
    new ResizeObserver(() => (table.previousElementSibling.hidden = !overflows(table))).observe(table);
  }

  for (const part of document.querySelectorAll("#replay [hidden]")) part.hidden = false;
  open("corrected", Infinity);
  follow(location.hash);
})();
