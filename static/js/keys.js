// At a table, a number key picks and Enter seals.

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.matches("textarea, select, input:not([type=radio])")) return;

  const isAdrift = target.matches("body, #status");
  const move = target.closest(".move") ?? (isAdrift && document.querySelector("#panel .move"));
  if (!move) return;

  if (key === "Enter" && event.repeat) {
    event.preventDefault(); // A held key must not answer the next question too.
  } else if (key === "Enter" && isAdrift) {
    move.querySelector(".play")?.click();
  } else if (/^[1-9]$/.test(key)) {
    const group = target.closest(".picks") ?? move.querySelector(".picks");
    const pick = group?.querySelectorAll(":scope > .pick")[key - 1];
    const control = pick?.control ?? pick;
    if (!control) return;
    if (control.disabled) return tell(pick.innerText.replace("\n", ": "), { briefly: true });
    if (control.type === "radio") control.checked = true;
    control.focus();
  }
});
