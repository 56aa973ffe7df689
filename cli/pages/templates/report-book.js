// The search box, and the sheet on a person's page. Both read the replay's frames, so nothing is stored twice.
(() => {
  const $ = (id) => document.getElementById(id);
  const pool = data.pool, frames = data.corrected, BATCH = 30;
  const ESCAPES = { amp: "&", lt: "<", gt: ">", "#34": '"', "#39": "'" };
  let index, found = [], shown = 0;

  const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'").toLowerCase();
  // What an entry said before a correction is left out, as it is from `rosebook search`.
  const words = (markup) => markup.replace(/<del>.*?<\/del>|<[^>]*>/gs, " ").replace(/&(amp|lt|gt|#34|#39);/g, (_, name) => ESCAPES[name]);

  // The pages and the days, and then the standing entries, the latest first.
  function indexed() {
    const titles = (page) => [...page.querySelectorAll(":scope > header h3, :scope > h3, .summary, .aliases")].map((each) => each.textContent);
    const pages = [...document.querySelectorAll(".page, .timeline > li")].map((page) => ({ page, text: folded(titles(page).join(" ")) }));
    const texts = new Map(), entries = [];
    for (let step = frames.entries.length - 1; step >= 0; step--) {
      if (/undone|correction/.test(pool[frames.genres[step]])) continue;
      const markup = frames.texts[step];
      if (!texts.has(markup)) texts.set(markup, folded(words(pool[markup])));
      entries.push({ step, text: texts.get(markup) });
    }
    return pages.concat(entries);
  }

  function item({ page, step }) {
    if (page) return `<li><span></span><div><a href="#${page.id}">${page.querySelector("h3").innerHTML}</a> ${page.querySelector("header .label")?.outerHTML ?? ""}</div></li>`;
    const entry = frames.entries[step];
    return `<li class="${pool[frames.genres[step]]}"><a class="number" href="#e${entry}">${entry}</a><div>${pool[frames.texts[step]]}</div></li>`;
  }

  function showMore() {
    $("hits").insertAdjacentHTML("beforeend", found.slice(shown, (shown += BATCH)).map(item).join(""));
    $("more").hidden = shown >= found.length;
  }

  // A day's numbers count only whole, so that `day 5` does not find day 15.
  const has = ({ page, text }, word) => (page?.matches("li") && /\d$/.test(word) ? ` ${text} `.includes(` ${word} `) : text.includes(word));

  function search() {
    const wanted = [...folded($("query").value).matchAll(/["“]([^"”]+)|[^\s"“”]+/g)].map((each) => each[1] ?? each[0]);
    found = wanted.length ? (index ??= indexed()).filter((each) => wanted.every((word) => has(each, word))) : [];
    $("found").textContent = wanted.length ? `${found.length ? found.length.toLocaleString("en") : "Nothing"} found` : "";
    $("hits").replaceChildren();
    shown = 0;
    showMore();
  }

  function showPage() {
    const page = $(location.hash.slice(1)), lines = frames.cards[page?.dataset.card];
    for (let folder; (folder = page?.closest("details:not([open])")); page.scrollIntoView()) folder.open = true;
    if (lines && !page.querySelector(".sheet")) {
      page.querySelector("aside").insertAdjacentHTML("afterbegin", lines.map((line) => pool[line.at(-1)]).join("\n"));
    }
  }

  $("query").addEventListener("input", search);
  $("more").addEventListener("click", showMore);
  $("hits").addEventListener("click", ({ target }) => target.closest("a") || target.closest("li")?.querySelector("a").click());
  addEventListener("hashchange", showPage);
  $("search").hidden = false;
  showPage();
})();
