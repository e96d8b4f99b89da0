// Keeps a table's page live. Updates come down the stream, and the page fetches whatever it misses.

{
  const POLL = 3000; // while the stream is down
  const IDLE_POLL = 30000; // in a hidden tab, and as a safety net
  const PATIENCE = 1000; // for the stream to bring a move's outcome, on a site that answers at once
  const AWAY = 600000;
  const HELD = /<li data-held="(\w+) (\d+) (\w+)"><\/li>/g;

  const table = document.getElementById("table");
  const panel = document.getElementById("panel");
  const feed = document.getElementById("feed");
  const connection = document.getElementById("connection");
  const position = () => document.getElementById("position").dataset;
  const revision = () => Number(position().revision);
  const marks = () => Array.from(panel.querySelectorAll(".card[id]"), ({ id }) => id.replace("card-", ""));
  const isSignedIn = "signedIn" in document.body.dataset;

  let stream = null;
  let isStreamLate = false;
  let lastRefresh = Date.now();
  let lastSeen = Date.now();
  let posting = 0;
  let move = null; // one that was taken, until its outcome is shown
  let hadFocus = false;
  const pushed = [];

  // Nobody is mailed about a table that they are looking at, and an empty desk isn't looking.
  const isAway = () => Date.now() - lastSeen > AWAY;
  for (const sign of ["pointerdown", "keydown", "scroll", "focus"]) {
    addEventListener(sign, () => (lastSeen = Date.now()), { passive: true });
  }

  function refresh() {
    lastRefresh = Date.now();
    htmx.trigger(panel, "refresh");
  }

  // The stream

  function address() {
    const who = isSignedIn ? `&signed-in${isAway() ? "&away" : ""}` : "";
    return new URL(`${table.dataset.stream}?table=${table.dataset.code}${who}`, location).href;
  }

  // A browser allows six connections to a site, so a hidden tab gives its stream up.
  function listen() {
    stream?.close();
    stream = document.hidden ? null : new EventSource(address());
    stream?.addEventListener("open", refresh);
    stream?.addEventListener("error", refresh);
    stream?.addEventListener("update", ({ data }) => {
      isStreamLate = false;
      const [, since, revision, html] = data.match(/(\d+) (\d+)\n(.*)/s);
      pushed.push({ since: Number(since), revision: Number(revision), html });
      showPushed();
    });
  }

  // They wait for a post's reply, which may bring the table with it.
  function showPushed() {
    for (const update of posting ? [] : pushed.splice(0)) {
      if (update.revision <= revision()) continue;
      const html = update.since <= revision() && withHeldCards(update.html);
      if (!html) {
        refresh();
        continue;
      }
      lastRefresh = Date.now();
      prepareFor(update.revision);
      htmx.swap(panel, html, { swapStyle: "innerHTML", settleDelay: htmx.config.defaultSettleDelay });
    }
  }

  setInterval(() => {
    if (stream && (stream.readyState === EventSource.CLOSED || stream.url !== address())) listen();
    const isWell = connection.hidden && !(move && isStreamLate) && (!stream || stream.readyState === EventSource.OPEN);
    if (!isWell || Date.now() - lastRefresh > IDLE_POLL) refresh();
  }, POLL);
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", listen);
  addEventListener("online", refresh);
  addEventListener("offline", refresh);

  // Requests

  table.addEventListener("htmx:configRequest", (event) => {
    const { elt, headers } = event.detail;
    if (elt === move?.form) event.preventDefault(); // A second tap, before the first is shown.
    headers["Tabletop-Seen"] = `${revision()} ${position().length}`;
    headers["Tabletop-Cards"] = marks().join(" ");
    if (document.hidden || isAway()) headers["Tabletop-Hidden"] = "yes";
    if (elt.matches(".move") && stream?.readyState === EventSource.OPEN && !isStreamLate) headers["Tabletop-Following"] = "yes";
  });

  table.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    const isPost = requestConfig.verb === "post";
    const sentAt = Date.now();
    posting += isPost;
    xhr.addEventListener("loadend", () => {
      posting -= isPost;
      connection.hidden = xhr.status > 0 && xhr.status < 500;
      if (!isPost) return;
      if (xhr.status === 204 && revisionOf(xhr) > revision()) expectOutcome(elt, revisionOf(xhr), Date.now() - sentAt);
      if (xhr.status >= 400) refresh();
      showPushed();
    });
  });

  const revisionOf = (xhr) => Number(xhr.getResponseHeader("Tabletop-Revision"));

  // On a busy site the update waits in line as the move did, and asking for it would only add to the line.
  function expectOutcome(form, revision, took) {
    const expected = (move = { form, revision });
    setTimeout(() => {
      if (move !== expected) return;
      isStreamLate = true;
      refresh();
    }, PATIENCE + 2 * took);
  }

  panel.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== panel || !detail.shouldSwap) return;
    const { xhr, requestConfig } = detail;
    const isPost = requestConfig.verb === "post";
    // Replies can overtake one another. But a fetched revision below the one that was sent is no
    // old reply: the site was restored from a backup.
    const isRestored = !isPost && revisionOf(xhr) < parseInt(requestConfig.headers["Tabletop-Seen"]);
    const isNews = isRestored || revisionOf(xhr) > revision();
    if (isRestored) move = null;
    detail.serverResponse = isNews && withHeldCards(detail.serverResponse);
    detail.shouldSwap = Boolean(detail.serverResponse);
    if (detail.shouldSwap) prepareFor(revisionOf(xhr), isPost ? requestConfig.elt : null);
    else if (isNews) refresh();
  });

  // Showing an update

  // An update only names the runs of cards that haven't changed; see decks.py. Null if the page lacks one.
  function withHeldCards(html) {
    const held = marks();
    let hasAll = true;
    const whole = html.replace(HELD, (_, first, length, checksum) => {
      const run = held.slice(held.indexOf(first)).slice(0, length);
      hasAll &&= run.reduce((total, mark) => (total * 31 + parseInt(mark, 16)) % 2 ** 32, 0) === parseInt(checksum, 16);
      return run.map((mark) => `<li id="card-${mark}" hx-preserve></li>`).join("");
    });
    return hasAll ? whole : null;
  }

  function prepareFor(newRevision, sentBy = null) {
    if (move && newRevision >= move.revision) [sentBy, move] = [sentBy ?? move.form, null];
    hadFocus = table.contains(document.activeElement);
    htmx.trigger(panel, "table:beforeUpdate", { sentBy });
  }

  feed.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (!detail.fragment.hasAttribute?.("data-additions")) return;
    for (const entry of [...detail.fragment.children]) {
      if (document.getElementById(entry.id)) entry.remove();
      // A typed roll completes a move whose action is shown already.
      for (const sequence of entry.dataset.joins?.split(" ") ?? []) document.getElementById(`entry-${sequence}`)?.remove();
    }
  });

  panel.addEventListener("htmx:afterSwap", ({ target }) => {
    nameTheTab();
    if (target === panel) renewChatLines();
    if (hadFocus && document.activeElement === document.body) {
      document.getElementById("status")?.focus({ preventScroll: true });
    }
  });

  // Not under the hand of somebody who is copying them one by one.
  function renewChatLines() {
    const fold = document.querySelector("#copy-for-chat[open]");
    if (fold && !fold.contains(document.activeElement)) htmx.trigger(fold, "toggle");
  }

  // The tab shows whose move it is, and a challenge's title changes when it is accepted.
  function nameTheTab() {
    const unread = document.getElementById("unread");
    const title = panel.querySelector("h1").textContent;
    const count = unread && !unread.hidden ? `(${unread.textContent}) ` : "";
    document.title = `${count}${"ownMove" in position() ? "● " : ""}${title} · Tabletop`;
  }
  nameTheTab();

  // The reply can arrive between the two clicks of a double click, and put the next question there.
  table.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !event.target.closest("button")?.form) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
