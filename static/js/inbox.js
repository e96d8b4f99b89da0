// Keeps the count in the tab's title and the masthead true while a page stays open.

{
  const EVERY = 60000;
  const AFTER_A_MOVE = 1500; // Quick play asks once, when it stops.

  const badge = document.getElementById("unread");
  let timer;

  async function recount() {
    schedule(EVERY);
    const reply = await fetch(badge.dataset.url).catch(() => null);
    if (!reply?.ok) return;
    const { unread } = await reply.json();
    badge.textContent = unread;
    badge.hidden = !unread;
    document.title = document.title.replace(/^(\(\d+\) )?/, unread ? `(${unread}) ` : "");
  }

  function schedule(delay) {
    clearTimeout(timer);
    timer = setTimeout(recount, delay);
  }

  if (badge) {
    schedule(EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || schedule(AFTER_A_MOVE));
    document.getElementById("panel")?.addEventListener("htmx:afterSwap", () => schedule(AFTER_A_MOVE));
  }
}
