// Keeps the count in the tab's title and the masthead true while a page stays open.

{
  const EVERY = 60000;
  const AFTER_A_MOVE = 1500; // Quick play asks once, when it stops.

  const badge = document.getElementById("unread");
  const hasMove = () => document.querySelector("#position[data-own-move]") !== null;
  const isFighting = () => document.querySelector("#panel .turn") !== null;
  let [hadMove, wasFighting] = [hasMove(), isFighting()];
  let timer;

  async function recount() {
    schedule(EVERY);
    const reply = await fetch(badge.dataset.url).catch(() => null);
    if (reply?.ok) show((await reply.json()).unread);
  }

  function show(unread) {
    badge.textContent = unread;
    badge.hidden = !unread;
    document.title = document.title.replace(/^(\(\d+\) )?/, unread ? `(${unread}) ` : "");
  }

  function schedule(delay) {
    clearTimeout(timer);
    timer = setTimeout(recount, delay);
  }

  // Counting costs the server more than a move does, so a duel keeps its own share of the count.
  function followTable() {
    const change = hasMove() - hadMove;
    const isPlainMove = wasFighting && isFighting();
    [hadMove, wasFighting] = [hasMove(), isFighting()];
    if (isPlainMove && document.querySelector("#table.duel")) show(Math.max(0, Number(badge.textContent) + change));
    else if (change || !isPlainMove) schedule(AFTER_A_MOVE);
  }

  if (badge) {
    schedule(EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || schedule(AFTER_A_MOVE));
    document.getElementById("panel")?.addEventListener("htmx:afterSwap", followTable);
  }
}
