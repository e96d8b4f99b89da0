// Makes a show of what table.js brings: turns new entries over, reads them out, and marks the damage.

{
  const SHOW = 1500; // longer than the stylesheet's animations
  const MOST_ENTRIES = 3;
  const LONGEST_ROUND = 8; // of a duel, in entries: a reveal, and the specials offered after it
  const MOST_DICE = 3;
  const MOST_SENTENCES = 3;

  const panel = document.getElementById("panel");
  const feed = document.getElementById("feed");
  const isDuel = document.getElementById("table").matches(".duel");
  const isLesson = "lesson" in document.getElementById("table").dataset;
  const logLength = () => Number(document.getElementById("position").dataset.length);
  const within = (entries, selector) => entries.flatMap((entry) => [...entry.querySelectorAll(selector)]);
  const words = (element) => element.innerText.replace(/\s+/g, " ").trim();
  const announcement = (interrupt) => interrupt.innerText.trim();

  let announced = logLength();
  let hpBefore = new Map();
  let hasActed = false;
  let wasPlaying = false;
  let wasWatching = false;
  let wasOver = false;

  const hpBars = () => [...panel.querySelectorAll(".bar-1:has(rect)")];
  const hpOf = (bar) => [bar.querySelector("rect").id, Number(bar.querySelector("b").textContent)];

  panel.addEventListener("table:beforeUpdate", ({ detail: { sentBy } }) => {
    hpBefore = new Map(hpBars().map(hpOf));
    for (const bar of hpBars()) delete bar.dataset.change; // A card that hasn't changed stays.
    const hasMoved = sentBy?.matches(".move");
    hasActed = Boolean(sentBy);
    wasPlaying = hasMoved || panel.querySelector(".sealed-choice") !== null;
    // Judged now, since the panel may be about to shrink out of view.
    wasWatching = panel.getBoundingClientRect().bottom > 0;
    wasOver = panel.querySelector(".result") !== null;
    if (hasMoved) feed.scrollTop = 0; // The reveal arrives at the top.
  });

  // Each entry is turned over, and read out, once.
  panel.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== panel) return;
    const fresh = [...feed.children].filter((entry) => Number(entry.dataset.sequence) > announced).reverse();
    announced = logLength();
    const stage = setStage();
    if (!fresh.length) return;
    readOut(fresh);
    markDamage();
    const shown = fresh.some((entry) => entry.matches(".answered")) && stage ? [...fresh, stage] : fresh;
    for (const element of shown) element.classList.add("fresh");
    setTimeout(() => shown.forEach((element) => element.classList.remove("fresh")), SHOW);
    // Whoever scrolled down to play is taken back up, but nobody who is reading or writing.
    if (document.activeElement.matches("textarea, input:not([type=radio])")) return;
    const result = wasOver ? null : panel.querySelector(".result");
    if (result && (wasWatching || hasActed)) showResult(result);
    else if (wasPlaying && wasWatching && shown.includes(stage)) bringIntoView(stage);
  });

  function readOut(entries) {
    // The sentences already hold the dice, and in a party the choices too.
    const telling = isDuel ? ".answer, .event" : ".event";
    const gist = (entry) => within([entry], entry.querySelector(telling) ? telling : ".what");
    document.getElementById("latest").textContent = entries.flatMap(gist).map(words).join(" ");
    const interrupts = within(entries, ":scope:not(.struck) .rule-interrupt");
    if (interrupts.length) tell(interrupts.map(announcement).join("\n"));
    else if (entries.some((entry) => entry.matches(".undone"))) takeDownUndoneBanner();
  }

  function takeDownUndoneBanner() {
    const banner = toast.querySelector("[data-text]").textContent;
    const undone = [...feed.querySelectorAll(".struck .rule-interrupt")].map(announcement);
    if (undone.some((text) => banner.includes(text))) toast.hidden = true;
  }

  function markDamage() {
    for (const bar of hpBars()) {
      const [id, hp] = hpOf(bar);
      const change = hp - hpBefore.get(id);
      if (change) bar.dataset.change = change > 0 ? `+${change}` : `−${-change}`;
    }
  }

  // The stage is the top of the log in brief. Returns it, unless it has nothing new to show.
  function setStage() {
    const stage = document.getElementById("stage");
    if (!stage) return null;
    const steps = [...feed.querySelectorAll(".answered, .commanded, .undone")].slice(0, isDuel ? LONGEST_ROUND : MOST_ENTRIES);
    const start = steps.findIndex((step) => step.matches(".undone, :has(.answers:not(.single))"));
    // An undo is news only until the next step.
    const isPastUndo = start > 0 && steps[start].matches(".undone");
    const shown = steps.slice(0, start < 0 ? MOST_ENTRIES : isPastUndo ? start : start + 1).reverse();
    const showing = shown.map((step) => step.id).join();
    if (showing === (stage.firstElementChild?.dataset.showing ?? "")) return null;

    const box = (className, originals) => {
      const div = Object.assign(document.createElement("div"), { className });
      div.append(...originals.map((original) => original.cloneNode(true)));
      return div;
    };
    // The last few sentences, and only the dice that led to them.
    const parts = within(shown, ".die, .event:not(.rule-victory, .rule-draw)"); // The result is just below.
    const latest = (most) => parts.slice(parts.indexOf(parts.filter((part) => part.matches(".event")).at(-most - 1)) + 1);
    const taught = isLesson && !steps[0]?.matches(".undone") ? whatCameOfOwnMove() : [];
    const told = latest(MOST_SENTENCES - taught.some((each) => !latest(MOST_SENTENCES).includes(each)));
    const [dice, sentences] = [".die", ".event"].map((kind) => told.filter((part) => part.matches(kind)));
    // What came of a sealed choice, such as a Feint, is kept too, unless a map needs the room.
    const hasRoom = isDuel && start >= 0 && !isPastUndo && !panel.querySelector(".board");
    const kept = hasRoom ? within(shown, ".event").filter((each) => "highlight" in each.dataset || taught.includes(each)) : taught;
    const earlier = kept.filter((each) => !told.includes(each));
    const outcome = box("outcome", [...earlier, ...(dice.length > MOST_DICE ? [] : dice.reverse()), ...sentences]);
    const scene = box("", isDuel ? within(shown, ".answers:not(.single)") : []);
    scene.append(outcome);
    scene.dataset.showing = showing;
    stage.replaceChildren(...(scene.textContent ? [scene] : []));
    return stage.firstElementChild;
  }

  // A lesson never lets later sentences push this out: why a reveal went as it did, or what one's own move did.
  function whatCameOfOwnMove() {
    if (isDuel) {
      const reveal = feed.querySelector(".answered:has(.answers:not(.single))");
      return reveal && !panel.querySelector("#why") ? within([reveal], ".event:not([data-highlight], .rule-victory, .rule-draw)").slice(0, 1) : [];
    }
    // Everyone else is a bot, whose answers say so.
    const own = feed.querySelector(".answered:not(.struck) .answer:not(:has(small))");
    const sentences = own ? within([own.closest(".answered")], ".event:not(.rule-victory, .rule-draw)") : [];
    const first = sentences.findIndex((each) => each.textContent.startsWith(own.querySelector("bdi").textContent));
    return sentences.slice(Math.max(first, 0)).slice(0, 2);
  }

  function bringIntoView(stage) {
    if (stage.offsetParent && stage.getBoundingClientRect().top < 90) scrollTo(0, 0);
  }

  // With as much of what led to it as fits above.
  function showResult(result) {
    scrollTo(0, 0);
    result.querySelector("h2").scrollIntoView({ block: "nearest" });
  }

  setStage();
}
