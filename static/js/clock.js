// Counts a deadline down. The server gives the seconds left, so a wrong local clock can't mislead.

{
  const UNITS = [["d", 86400], ["h", 3600], ["min", 60], ["s", 1]];
  const ends = new WeakMap();

  function inWords(seconds) {
    const first = UNITS.findIndex(([, length]) => seconds >= length);
    const words = [];
    for (const [unit, length] of UNITS.slice(first, first + 2)) {
      if (seconds >= length) words.push(`${Math.floor(seconds / length)} ${unit}`);
      seconds %= length;
    }
    return words.join(" ");
  }

  function tick() {
    for (const timer of document.querySelectorAll("[data-seconds-left]")) {
      if (!ends.has(timer)) ends.set(timer, Date.now() + 1000 * timer.dataset.secondsLeft);
      const left = Math.ceil((ends.get(timer) - Date.now()) / 1000);
      timer.textContent = left > 0 ? `${inWords(left)} left` : "Time is up";
      timer.hidden = false;
    }
  }

  htmx.onLoad(tick);
  setInterval(tick, 1000);
}
