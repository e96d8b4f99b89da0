// A GM's roll box: Enter sends it with whatever is picked below, and the next number can follow at once.

{
  const box = () => document.getElementById("rolls");
  const hasKeyboard = matchMedia("(hover: hover)").matches;
  const waiting = []; // what has been entered and not yet answered, oldest first

  function enter() {
    waiting.push(box().value);
    box().value = "";
    if (waiting.length === 1) box().form.requestSubmit();
  }

  // After a refusal, what was typed ahead may be for another seat, so it all goes back in the box.
  function goOn(hasWorked) {
    if (hasWorked) waiting.shift();
    if (!box()) waiting.length = 0;
    else if (!hasWorked) box().value = [...waiting.splice(0), box().value].filter(Boolean).join("\n");
    else if (waiting.length) box().form.requestSubmit();
  }

  function takeFocus() {
    if (hasKeyboard && document.activeElement.matches("body, #status")) box()?.focus({ preventScroll: true });
  }

  document.addEventListener("keydown", (event) => {
    if (event.target !== box() || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    // A held key, or a second tap, mustn't play the next seat's turn.
    if (!event.repeat && (box().value || !waiting.length)) enter();
  });

  document.addEventListener("click", (event) => {
    if (event.target.id === "enter-rolls") {
      event.preventDefault();
      if (box().value || !waiting.length) enter();
      box().focus();
    } else if (event.detail && hasKeyboard && event.target.matches(".turn > .move [type=radio], #asks-first")) {
      box()?.focus({ preventScroll: true });
    }
  });

  document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
    if (elt.id !== "roll-box") return;
    parameters.rolls = waiting[0] ?? "";
    const move = document.querySelector(".turn > .move");
    for (const [name, value] of move ? new FormData(move) : []) {
      if (name.startsWith("pick.")) parameters[name] = value;
    }
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    if (elt.id !== "roll-box" || !waiting.length) return;
    // htmx wakes a new form up only once it has settled.
    xhr.addEventListener("loadend", () => setTimeout(goOn, 2 * htmx.config.defaultSettleDelay, xhr.status === 200));
  });

  document.addEventListener("htmx:afterSettle", takeFocus);
  takeFocus();
}
