// The rulebook's editor saves as you type. One request goes at a time, so each has the last one's stamp.

{
  const PAUSE = 500;
  const RETRY = 5000;
  const byId = (id) => document.getElementById(id);
  const editor = () => byId("editor");
  const texts = (form) => [...form.querySelectorAll("input[id]:not([type=checkbox]), textarea")];

  let queue = Promise.resolve();
  let timer;
  let waiting = 0; // requests
  let isTyped = false; // since the last request
  let isPressed = false;
  let isClashing = "clash" in editor().dataset;
  let sent; // the texts in the request under way, by id
  const isUnsaved = () => isTyped || waiting > 0;

  function send(pressed = "") {
    clearTimeout(timer);
    waiting += 1;
    isPressed ||= Boolean(pressed);
    queue = queue.then(() => request(pressed)).finally(() => {
      waiting -= 1;
      if (pressed) isPressed = false;
    });
    return queue;
  }

  async function request(pressed) {
    const form = editor();
    const folds = [...form.querySelectorAll("details[id][open]")].map((fold) => fold.id);
    const said = new Set(rules().map(ownText));
    let reply;
    const read = ({ detail }) => detail.xhr.status === 200 && (reply = detail.xhr.responseText);
    isTyped = false;
    sent = new Map(texts(form).map((input) => [input.id, input.value]));
    form.addEventListener("htmx:beforeOnLoad", read, { once: true });
    const options = { source: form, swap: "none", values: { do: pressed, form_key: "" } };
    await htmx.ajax("POST", form.action, options).catch(() => {});
    form.removeEventListener("htmx:beforeOnLoad", read);
    if (reply === undefined) return failed();
    const fresh = new DOMParser().parseFromString(reply, "text/html").getElementById("editor");
    if (!fresh) return; // It leads to another page.
    isClashing = "clash" in fresh.dataset;
    if (pressed || "redraw" in fresh.dataset) replace(form, fresh, folds);
    else patch(fresh);
    if (isTyped) showSaving();
    showChanges(said);
  }

  const rules = () => [...byId("rules-text").querySelectorAll("li, tr, p")];
  const ownText = (rule) => (rule.matches("li") ? rule.firstChild : rule)?.textContent;

  function showChanges(said) {
    const changed = rules().filter((rule) => !said.has(ownText(rule)));
    if (!changed.length) return;
    for (const rule of changed) rule.classList.add("changed");
    const pane = byId("rules-text");
    pane.scrollBy(0, changed[0].getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3);
  }

  function failed() {
    isTyped = true;
    byId("state").textContent = "Not saved";
    timer = setTimeout(send, RETRY);
  }

  // Nothing that can hold the caret is replaced.
  function patch(fresh) {
    for (const live of fresh.querySelectorAll("[data-live]")) {
      const old = byId(live.id);
      if (old && old.innerHTML !== live.innerHTML) old.innerHTML = live.innerHTML;
    }
    for (const input of fresh.querySelectorAll("input[id], select, textarea")) {
      const old = byId(input.id);
      if (!old) continue;
      old.ariaInvalid = input.ariaInvalid;
      if (input.ariaInvalid) old.closest("details")?.toggleAttribute("open", true);
      // A renaming changes other fields.
      const isInUse = old === document.activeElement && old.value !== old.defaultValue;
      if (!old.matches("input") || isInUse || sent.get(old.id) !== old.value) continue;
      if (old.value !== input.value) old.value = old.defaultValue = input.value;
    }
  }

  const labelOf = (input) => input.labels?.[0]?.textContent;

  // Typing may have gone on while the form was fetched, in a field that now has another id.
  function twinOf(input) {
    const namesakes = texts(editor()).filter((other) => labelOf(input) && labelOf(other) === labelOf(input));
    return byId(input.id) ?? namesakes.at(-1);
  }

  function replace(form, fresh, folds) {
    const focused = document.activeElement;
    const typed = texts(form).filter((input) => input.value !== sent.get(input.id));
    const isSamePlace = form.getAttribute("action") === fresh.getAttribute("action");
    form.replaceWith(fresh);
    for (const id of folds) byId(id)?.toggleAttribute("open", true);
    for (const input of isSamePlace ? typed : []) if (twinOf(input)) twinOf(input).value = input.value;
    history.replaceState(null, "", fresh.action);
    arrive(focused.id);
    if (isSamePlace && typed.includes(focused)) resume(focused);
  }

  function resume(input) {
    twinOf(input)?.focus();
    twinOf(input)?.setSelectionRange(input.selectionStart, input.selectionEnd);
  }

  function arrive(focused) {
    byId("save").hidden = true;
    const { focus } = editor().dataset;
    const ids = [focus, `line-${focus}`, focused];
    const warning = editor().querySelector("#notices .warning");
    const target = ids.map(byId).find(Boolean) ?? (focus && [...editor().querySelectorAll(".open > .line")].at(-1));
    if (target) {
      target.closest("details")?.toggleAttribute("open", true);
      target.focus({ preventScroll: true });
      if (target.matches("input")) target.select();
      for (const shown of [target.closest(".palette, .box.open:not(.part)"), target]) shown?.scrollIntoView({ block: "nearest" });
    }
    warning?.scrollIntoView({ block: "nearest" });
  }

  const showSaving = () => editor().querySelector("#state span")?.replaceChildren("Saving…");

  function typed() {
    isTyped = true;
    showSaving();
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE);
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form !== editor()) return;
    typed();
    if ("redraws" in target.dataset) send("redraw");
  });

  document.addEventListener("submit", (event) => {
    if (event.target !== editor()) return;
    event.preventDefault();
    if (!isPressed) send(event.submitter?.value); // A double tap removes one step, not two.
  });

  // Whole rows, pasted into one cell, are meant for the table.
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!event.target.closest(".cells") || !text.trim().includes("\n")) return;
    event.preventDefault();
    const box = editor().querySelector("[data-paste]");
    box.value = text;
    send(box.dataset.paste);
  });

  document.addEventListener("click", (event) => {
    const control = event.target.closest("a[href], button");
    if (control?.dataset.into) {
      const input = byId(control.dataset.into);
      input.setRangeText(control.value, input.selectionStart, input.selectionEnd, "end");
      input.focus();
      return typed();
    }
    const isLeaving = control && (control.form ? control.form !== editor() : control.href && !control.hash && !control.target);
    if (!isLeaving || !event.isTrusted || !isUnsaved()) return;
    event.preventDefault();
    send().then(() => control.click());
  });

  document.addEventListener("visibilitychange", () => document.hidden && isTyped && send());
  addEventListener("beforeunload", (event) => (isTyped || isClashing || (waiting && !isPressed)) && event.preventDefault());
  arrive();
}
