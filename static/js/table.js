// Keeps a table's page live. The stream carries only revision numbers; the page fetches the rest.

{
  const POLL = 3000; // while the stream is down
  const IDLE_POLL = 30000; // in a hidden tab, and as a safety net
  const AWAY = 600000;

  const table = document.getElementById("table");
  const panel = document.getElementById("panel");
  const feed = document.getElementById("feed");
  const connection = document.getElementById("connection");
  const position = () => document.getElementById("position").dataset;

  let stream = null;
  let lastRefresh = Date.now();
  let lastSeen = Date.now();
  let heard = 0; // the highest revision on the stream
  let posting = 0;
  let hadFocus = false;

  function refresh() {
    lastRefresh = Date.now();
    htmx.trigger(panel, "refresh");
  }

  // A post's own reply brings the table with it, so there is no need to ask twice.
  function catchUp() {
    if (!posting && heard > Number(position().revision)) refresh();
  }

  // A browser allows six connections to a site, so a hidden tab gives its stream up.
  function listen() {
    stream?.close();
    stream = document.hidden ? null : new EventSource(table.dataset.stream);
    stream?.addEventListener("open", refresh);
    stream?.addEventListener("error", refresh);
    stream?.addEventListener("revision", ({ data }) => {
      heard = Number(data);
      catchUp();
    });
  }

  setInterval(() => {
    if (stream?.readyState === EventSource.CLOSED) listen();
    const isWell = connection.hidden && (!stream || stream.readyState === EventSource.OPEN);
    if (!isWell || Date.now() - lastRefresh > IDLE_POLL) refresh();
  }, POLL);
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", listen);
  addEventListener("online", refresh);
  addEventListener("offline", refresh);

  table.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["Tabletop-Seen"] = `${position().revision} ${position().length}`;
    // Nobody is mailed about a table that they are looking at, and an empty desk isn't looking.
    if (document.hidden || Date.now() - lastSeen > AWAY) detail.headers["Tabletop-Hidden"] = "yes";
  });
  for (const sign of ["pointerdown", "keydown", "scroll", "focus"]) {
    addEventListener(sign, () => (lastSeen = Date.now()), { passive: true });
  }

  table.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const isPost = requestConfig.verb === "post";
    posting += isPost;
    xhr.addEventListener("loadend", () => {
      posting -= isPost;
      connection.hidden = xhr.status > 0 && xhr.status < 500;
      if (!isPost) return;
      if (xhr.status >= 400) refresh();
      else catchUp();
    });
  });

  panel.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== panel) return;
    // Replies can overtake one another.
    const revision = Number(detail.xhr.getResponseHeader("Tabletop-Revision"));
    if (detail.requestConfig.verb === "post" && revision <= Number(position().revision)) {
      detail.shouldSwap = false;
    }
    if (detail.requestConfig.verb === "get" && isOvertaken(detail, revision)) {
      detail.shouldSwap = false;
    }
    hadFocus = table.contains(document.activeElement);
  });

  // A revision below the one that was sent is no old reply: the site was restored from a backup.
  function isOvertaken({ requestConfig }, revision) {
    const sent = parseInt(requestConfig.headers["Tabletop-Seen"]);
    return revision > sent && revision <= Number(position().revision);
  }

  feed.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (!detail.fragment.hasAttribute?.("data-additions")) return;
    for (const entry of [...detail.fragment.children]) {
      if (document.getElementById(entry.id)) entry.remove();
    }
  });

  panel.addEventListener("htmx:afterSwap", () => {
    nameTheTab();
    if (hadFocus && document.activeElement === document.body) {
      document.getElementById("status")?.focus({ preventScroll: true });
    }
  });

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
