// What every page shares: errors that are never silent, nonces, copy buttons, the theme and printing.

const remember = (name, value) => {
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=31536000; samesite=lax`;
};
const recall = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

remember("tz", Intl.DateTimeFormat().resolvedOptions().timeZone);

// Messages

const toast = document.getElementById("alert");
let fading;

function tell(text, { signIn = false, briefly = false } = {}) {
  clearTimeout(fading);
  toast.hidden = false;
  toast.querySelector("[data-text]").textContent = text;
  toast.querySelector("[data-sign-in]").hidden = !signIn;
  if (briefly) fading = setTimeout(() => (toast.hidden = true), 4000);
}

function explain(xhr) {
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  if (xhr.status === 403) return "That form has expired. Reload the page and try again.";
  if (xhr.status === 404) return "This is no longer here, or no longer yours to see.";
  return "The server couldn't do that just now. Try again in a moment.";
}

// This event reaches the page even if the element that asked has since been replaced.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const isRefresh = requestConfig.verb === "get";
  const saysSignedOut = !toast.querySelector("[data-sign-in]").hidden;
  if (xhr.status >= 500 && isRefresh) return;
  if (xhr.status >= 400) tell(explain(xhr), { signIn: xhr.status === 401 });
  else if (requestConfig.elt.dataset.done) tell(requestConfig.elt.dataset.done, { briefly: true });
  else if (!isRefresh || saysSignedOut) toast.hidden = true;
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb === "get") return;
    tell("The server didn't answer, so that may not have been saved. Check the page and try again.");
  });
}

// Requests

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if ("signedIn" in document.body.dataset) detail.headers["Tabletop-Signed-In"] = "yes";
  // Signing in again in another tab changes the token under this page's forms.
  const token = recall("csrftoken");
  if (!token) return;
  detail.headers["X-CSRFToken"] = token;
  if (detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
});

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (b) => b.toString(16).padStart(2, "0")).join("");
}

document.addEventListener(
  "submit",
  ({ target }) => {
    const { nonce, csrfmiddlewaretoken: token } = target.elements;
    // The browser's share of the next dice, so that the server can't choose them alone.
    if (nonce) nonce.value = randomHex();
    if (token) token.value = recall("csrftoken") ?? token.value;
  },
  true,
);

// A form acts once under its key. It takes another once it knows how that sending ended.

const sending = new WeakSet();
const formSentBy = (element) => (element.matches("form") ? element : element.matches("button") && element.form);

document.addEventListener("htmx:confirm", (event) => {
  if (sending.has(event.detail.elt)) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!formSentBy(detail.elt)) delete detail.parameters.form_key; // It only redraws part of a form.
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  const { form_key: key, drawn_for: stamp } = formSentBy(elt)?.elements ?? {};
  if (!key) return;
  sending.add(elt);
  xhr.addEventListener("loadend", () => {
    sending.delete(elt);
    if ([204, 409].includes(xhr.status) || xhr.getResponseHeader("Tabletop-Revision")) key.value = randomHex();
    if (stamp && elt.closest("[hx-preserve]")) stamp.value = xhr.getResponseHeader("Tabletop-Drawn-For") ?? stamp.value;
  });
});

// Buttons that need a script stay hidden without one.

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    // Plain HTTP, as on a LAN, has no clipboard API.
    source.select();
    if (!document.execCommand("copy")) return tell("Select the text, and copy it yourself.");
  }
  tell("Copied.", { briefly: true });
}

function switchTheme() {
  const page = document.documentElement.dataset;
  const isDark = page.theme ? page.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.theme = isDark ? "light" : "dark";
  remember("theme", page.theme);
}

htmx.onLoad((root) => {
  for (const button of root.querySelectorAll("[data-copy], [data-theme-switch], [data-print]")) button.hidden = false;
});

document.addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  if ("copy" in data) copy(document.getElementById(data.copy));
  if ("themeSwitch" in data) switchTheme();
  if ("print" in data) print();
  if ("dismiss" in data) toast.hidden = true;
});

// Part of a log prints as all of it. A browser waits for nothing before it prints, so this asks synchronously.

function fetchWholeLog() {
  const part = document.querySelector("[data-prints-as]");
  if (!part || document.querySelector(".whole-log")) return;
  const request = new XMLHttpRequest();
  request.open("GET", part.dataset.printsAs, false);
  try {
    request.send();
  } catch {
    return; // Offline, the part is better than nothing.
  }
  const log = new DOMParser().parseFromString(request.responseText, "text/html").getElementById("log");
  if (!log) return;
  log.classList.add("whole-log");
  part.after(log);
}

const dropWholeLog = () => document.querySelector(".whole-log")?.remove();
addEventListener("beforeprint", fetchWholeLog);
addEventListener("afterprint", dropWholeLog);
// Some browsers say only this.
matchMedia("print").addEventListener("change", ({ matches }) => (matches ? fetchWholeLog() : dropWholeLog()));
