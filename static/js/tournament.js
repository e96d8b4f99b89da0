// Keeps a tournament's page, its desk or a match up to date. Its stream says only that something changed.

(() => {
  const PAUSE = 2000; // between two fetches, so that a busy evening's crowd costs no more than polling
  const IDLE_POLL = 30000;

  const part = () => document.querySelector("[data-stream]");
  if (!part()) return;
  const address = part().dataset.stream;
  let stream, pause, mayHaveMissed;
  let heard = 0;
  let lastRefresh = Date.now();

  function catchUp() {
    const isBehind = mayHaveMissed || heard > Number(part()?.dataset.revision);
    if (pause || document.hidden || !isBehind || !part()) return;
    // Only news starts a pause, so the first news after connecting is shown at once.
    if (!mayHaveMissed) pause = setTimeout(() => ((pause = null), catchUp()), PAUSE);
    mayHaveMissed = false;
    lastRefresh = Date.now();
    htmx.trigger(part(), "refresh");
  }

  function check() {
    mayHaveMissed = true;
    catchUp();
  }

  // A browser allows six connections to a site, so a hidden tab gives its stream up.
  function listen() {
    stream?.close();
    stream = document.hidden ? null : new EventSource(address);
    stream?.addEventListener("open", check);
    stream?.addEventListener("revision", ({ data }) => {
      heard = Number(data);
      catchUp();
    });
  }

  setInterval(() => {
    const isIdle = Date.now() - lastRefresh > IDLE_POLL;
    if (isIdle || stream?.readyState !== EventSource.OPEN) check();
    if (stream?.readyState === EventSource.CLOSED) listen();
  }, PAUSE);
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", listen);
})();
