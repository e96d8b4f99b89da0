// A form keeps its typing through live updates and refusals, so one that has worked must be emptied.

document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, requestConfig } }) => {
  const form = requestConfig.elt;
  if (xhr.status >= 300 || !("resets" in form.dataset)) return;
  form.reset();
  form.querySelector("textarea")?.dispatchEvent(new Event("input"));
});

// An announcement is kept as a draft until it is made. Its box can arrive with the fight's start.
{
  const kept = new WeakSet();

  function keepAnnouncement() {
    const box = document.querySelector("#powers textarea");
    if (!box || kept.has(box)) return;
    kept.add(box);
    const draft = keepDraft(box.form.dataset.draft, () => [box.value]);
    box.addEventListener("input", draft.save);
    box.value ||= draft.found[0];
    if (box.value) box.closest(".follow-up").previousElementSibling.control.checked = true;
  }

  keepAnnouncement();
  document.addEventListener("htmx:afterSettle", keepAnnouncement);
}

// What opens on a card closes when it has worked, at Escape or its own button, and, unless
// something has been entered in it, at a click anywhere else.
{
  const opened = () => [...document.querySelectorAll(".on-card:not(:empty)")];
  const begun = new WeakSet();

  function close(sheet) {
    if (sheet.contains(document.activeElement)) sheet.closest(".card").querySelector(".card-menu").focus();
    sheet.replaceChildren();
  }

  document.addEventListener("input", ({ target }) => {
    if (target.closest(".on-card form")) begun.add(target.closest(".on-card").firstElementChild);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && opened().forEach(close));
  document.addEventListener("click", ({ target }) => {
    for (const sheet of opened()) {
      const isInside = sheet.contains(target) || target.closest("#alert");
      const isDone = isInside ? target.matches("[data-close]") : !begun.has(sheet.firstElementChild);
      if (isDone) close(sheet);
    }
  });
  document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, requestConfig } }) => {
    // Only after the swap, since htmx finds the log's new entries a place by way of the form.
    const sheet = xhr?.status < 300 && requestConfig.elt.closest(".on-card");
    if (sheet) queueMicrotask(() => sheet.replaceChildren());
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.matches(".on-card")) {
      const first = target.querySelector(":checked") ?? target.querySelector("input:not([type=hidden]), button");
      const field = target.querySelector(".pick:has(:checked) + .follow-up [type=number], .typed input");
      (field ?? first)?.focus({ preventScroll: true });
      target.scrollIntoView({ block: "nearest" });
    }
    // A question goes once it is settled, whoever answered it.
    const since = document.querySelector(".console")?.dataset.askedSince;
    for (const move of document.querySelectorAll(".on-card .move")) {
      const isAsked = move.closest(".card").querySelector(".card-tools a");
      if (!isAsked || move.id.split("-")[3] !== since) move.parentElement.replaceChildren();
    }
  });
}
