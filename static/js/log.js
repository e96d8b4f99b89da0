// Stepping through a fight: the arrow keys, an address that follows along, and words for a screen reader.

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const id = { ArrowLeft: "step-back", ArrowRight: "step-next" }[event.key];
  if (id) document.getElementById(id)?.click();
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  history.replaceState(null, "", detail.xhr.responseURL);
  const heading = document.getElementById("step-heading");
  const told = [heading, ...document.querySelectorAll("#stepper .what")];
  document.getElementById("latest").textContent = told.map((part) => part.innerText).join(" ");
  // At either end, the link that had the focus is gone.
  if (document.activeElement === document.body) heading.focus({ preventScroll: true });
});
