// The composer keeps its draft in this browser until the table has accepted it.

{
  const form = document.getElementById("composer");
  const { text, speaker } = form.elements;
  const preview = document.getElementById("post-preview");
  const excess = document.getElementById("post-excess");
  const key = form.dataset.draft;

  function speakAs(value) {
    if ([...speaker.options].some((option) => option.value === value)) speaker.value = value;
  }

  function showExcess() {
    const over = [...text.value.trim()].length - form.dataset.longest;
    excess.textContent = over > 0 ? `That is ${over.toLocaleString("en")} too many.` : "";
  }

  // Storage can be full or switched off, and writing must still work.
  function save() {
    showExcess();
    try {
      if (text.value) localStorage.setItem(key, JSON.stringify([text.value, speaker.value]));
      else localStorage.removeItem(key);
    } catch {}
  }

  try {
    const [words, voice] = JSON.parse(localStorage.getItem(key));
    text.value ||= words;
    speakAs(voice);
    showExcess();
  } catch {}

  // Closing as soon as the focus left would move whatever was being clicked below it.
  form.addEventListener("focusin", () => form.classList.add("open"));
  document.addEventListener("click", ({ target }) => form.contains(target) || form.classList.remove("open"));

  form.addEventListener("input", save);
  text.addEventListener("input", () => preview.replaceChildren());

  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== form || !detail.successful) return;
    // Whatever was typed while the post was on its way is the start of the next one.
    const sent = detail.requestConfig.parameters.text;
    if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length).trimStart();
    preview.replaceChildren();
    if (form.contains(document.activeElement)) text.focus({ preventScroll: true });
    save();
  });

  // No live update touches the composer, but monsters arrive and seats change hands.
  text.addEventListener("focus", async () => {
    const reply = await fetch(form.dataset.speakers).catch(() => null);
    if (!reply?.ok) return;
    const fresh = document.createElement("select");
    fresh.innerHTML = await reply.text();
    const values = (select) => [...select.options].map((option) => option.value).join();
    if (values(fresh) === values(speaker)) return;
    const chosen = speaker.value;
    speaker.replaceChildren(...fresh.options);
    speakAs(chosen);
  });
}
