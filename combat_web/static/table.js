// Makes the server's pages live. Every form and link also works without this script.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
const SILENCE_MS = 40000; // The server pings more often than this.
const RETRY_MS = 1500;
const ATTEMPTS = 3;
const TOAST_MS = 7000;

const live = document.getElementById("live");
const dialog = document.getElementById("dialog");
const toast = document.getElementById("toast");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

document.documentElement.classList.add("scripted");

// Updating in place

/** Change `old` to match `fresh`, keeping what has been typed, opened or focused. */
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[data-keep], [data-load]")) return;
  const isOurs = (name) => ["open", "aria-expanded", "aria-busy", "inputmode"].includes(name);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const idOf = (node) => node.getAttribute?.("id") ?? "";
  const isAlike = (a, b) => a.nodeName === b.nodeName && idOf(a) === idOf(b);
  const wanted = [...fresh.childNodes];
  let next = old.firstChild;
  for (const [place, node] of wanted.entries()) {
    // Whatever will be wanted later stays put, since moving an element takes its focus away.
    const isWantedLater = (each) => idOf(each) && wanted.slice(place).some((n) => isAlike(each, n));
    while (next && !isAlike(next, node) && !isWantedLater(next)) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
    if (next && isAlike(next, node)) {
      morph(next, node);
      next = next.nextSibling;
    } else {
      old.insertBefore(node, next);
    }
  }
  while (next) {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  }
}

/** Show new content. A field that had to be rebuilt gets back its text and its focus. */
function update(root, fresh) {
  const drafts = [...root.querySelectorAll("input[id]")].filter((field) => field.value);
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  morphChildren(root, fresh);
  for (const draft of drafts) {
    const field = document.getElementById(draft.id);
    if (field && field !== draft) field.value = draft.value;
  }
  if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? firstControl())?.focus({ preventScroll: true });
  }
  prepare(root);
}

function firstControl() {
  return dialog.open ? null : (live.querySelector("[data-keypad]") ?? live.querySelector("#turn"));
}

function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** Keep a phone's own keyboard out of the keypad's way, and fetch the odds on each button. */
async function prepare(root) {
  for (const field of root.querySelectorAll("[data-keypad]")) field.inputMode = "none";
  for (const slot of root.querySelectorAll("[data-load]")) {
    if (slot.dataset.asked || !slot.isConnected || slot.closest("dialog:not([open])")) continue;
    slot.dataset.asked = "yes";
    const url = oddsUrl(slot);
    const text = await fetch(url)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (slot.isConnected && url === oddsUrl(slot)) slot.textContent = text;
  }
}

/** The odds on a button are those of its form as it is filled in now. */
const oddsUrl = (slot) =>
  `${slot.dataset.load}&${new URLSearchParams(new FormData(slot.closest("form")))}`;

document.addEventListener("change", ({ target: { form } }) => {
  for (const slot of form?.querySelectorAll("[data-load]") ?? []) {
    slot.textContent = "";
    delete slot.dataset.asked;
  }
  if (form) prepare(form);
});

// Following the fight

let source = null;
let silence = 0;

function connect() {
  disconnect();
  source = new EventSource(live.dataset.stream);
  const heard = () => {
    clearTimeout(silence);
    silence = setTimeout(connect, SILENCE_MS);
    document.getElementById("offline").hidden = true;
  };
  source.addEventListener("ping", heard);
  source.addEventListener("refused", (event) => say(JSON.parse(event.data).error.message, true));
  source.addEventListener("message", (event) => {
    heard();
    show(JSON.parse(event.data));
  });
  source.addEventListener("error", reconnect);
}

function disconnect() {
  clearTimeout(silence);
  source?.close();
}

async function reconnect() {
  disconnect();
  document.getElementById("offline").hidden = false;
  silence = setTimeout(connect, RETRY_MS);
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (response?.status === 401) location.reload();
}

function show(html) {
  const wasWanted = live.querySelector("[data-wanted]");
  update(live, parsed(html).body);
  document.title = live.querySelector("[data-title]").dataset.title;
  if (!wasWanted && live.querySelector("[data-wanted]") && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(200);
  }
  refreshDialog();
}

if (live) {
  connect();
  prepare(live);
  // A sleeping phone's connection may be dead without a word, so it is made afresh on waking.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) connect();
  });
  addEventListener("online", connect);
}

// Messages and dialogs

let toastTimer = 0;
let dialogUrl = "";
let dialogVisits = 0;
let trail = []; // The pages that the open dialog has shown, for its Back button.

function say(text, isRefusal = false) {
  // An open dialog covers all that is outside it.
  (dialog.open ? dialog : document.body).append(toast);
  toast.textContent = text;
  toast.hidden = !text;
  toast.classList.toggle("refused", isRefusal);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(say, TOAST_MS + 30 * text.length, "");
}

/** Fetch a page or send a form, trying again if the network fails. Null if it was refused. */
async function request(url, options = {}) {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt += 1) {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json" } }).catch(
      () => null,
    );
    if (response?.ok) return response;
    if (response) {
      const { error } = await response.json().catch(() => ({ error: { message: "No answer." } }));
      // The first try may have been recorded, and only its answer lost.
      const isUnsure = attempt > 1 && error.code === "moved-on";
      const message = isUnsure ? "See whether that is in the story already." : error.message;
      say([message, isUnsure ? "" : error.hint].filter(Boolean).join("\n"), true);
      return null;
    }
    await pause(RETRY_MS / 2);
  }
  say("The table cannot be reached. Look at the story before you try again.", true);
  return null;
}

async function openDialog(url) {
  dialogVisits += 1;
  const visit = dialogVisits;
  const html = await (await request(url))?.text();
  if (html && visit === dialogVisits) showDialog(html, url);
}

function showDialog(html, url) {
  const main = parsed(html).querySelector("main");
  trail = [...(dialog.open ? trail : []), url];
  document.getElementById("dialog-back").hidden = trail.length < 2;
  dialogUrl = main.classList.contains("live") ? url : "";
  dialog.querySelector("main").replaceWith(main);
  dialog.setAttribute("aria-label", main.querySelector("h1").textContent);
  if (!dialog.open) dialog.showModal();
  say("");
  main.tabIndex = -1;
  (main.querySelector("[autofocus]") ?? main).focus();
  dialog.scrollTop = 0;
  prepare(main);
}

document.getElementById("dialog-back").addEventListener("click", () => {
  const [earlier] = trail.splice(-2);
  if (earlier) openDialog(earlier);
  else dialog.close();
});

let isRefreshing = false;
let isDialogStale = false;

async function refreshDialog() {
  isDialogStale = true;
  while (isDialogStale && !isRefreshing && dialog.open && dialogUrl) {
    const url = dialogUrl;
    [isDialogStale, isRefreshing] = [false, true];
    const html = await fetch(url)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    isRefreshing = false;
    if (html && url === dialogUrl) {
      update(dialog.querySelector("main"), parsed(html).querySelector("main"));
    }
  }
}

// Links, forms and the keypad

let lastTap = { timeStamp: -Infinity };

// The second half of a double tap would land on whatever has just taken the button's place.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const distance = Math.hypot(event.x - lastTap.x, event.y - lastTap.y);
    if (event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("a[data-dialog], button:not([type=button])")) {
      lastTap = event;
    }
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  const target = event.target.closest("a, [data-key], [data-erase], input[readonly], #toast, dialog");
  if (target === dialog && event.target === dialog) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < left || x > right || y < top || y > bottom) dialog.close();
  } else if (target === toast) {
    say("");
  } else if (target?.matches("a[data-dialog]") && live && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    openDialog(target.href);
  } else if (target?.matches('a[href^="#"]')) {
    document.getElementById(target.hash.slice(1))?.closest("details")?.toggleAttribute("open", true);
  } else if (target?.matches("input")) {
    target.select();
  } else if (target?.matches("[data-key], [data-erase]")) {
    const field = target.form.elements.reply;
    const erased = field.value.replace(/\d+ $|.$/, "");
    field.value = "erase" in target.dataset ? erased : field.value + target.dataset.key;
  }
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const method = form.getAttribute("method") ?? "get";
  if (method === "dialog" || "download" in form.dataset || (method === "get" && !live)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const data = new FormData(form);
  if (submitter?.name) data.append(submitter.name, submitter.value);
  form.ariaBusy = "true";
  if (method === "get") await openDialog(`${url}?${new URLSearchParams(data)}`);
  else await send(form, url, data);
  form.ariaBusy = null;
});

async function send(form, url, data) {
  const isUpload = form.enctype === "multipart/form-data";
  const typed = [...form.querySelectorAll("input[id]")].map((field) => [field, field.value]);
  const response = await request(url, {
    method: "POST",
    body: isUpload ? data : new URLSearchParams(data),
  });
  if (!response) return;
  if (response.headers.get("content-type").includes("html")) {
    showDialog(await response.text(), "");
    return;
  }
  const done = await response.json();
  if (done.location || !live) {
    location.replace(done.location || "/");
    return;
  }
  // A quick typist may already have begun the next line.
  const ahead = typed.map(([field, sent]) => [field, field.value.slice(sent.length)]);
  form.reset();
  for (const [field, text] of ahead) field.value = text;
  if (dialog.contains(form) && !("stay" in form.dataset)) dialog.close();
  say(done.notices.join("\n"));
}

// With nothing else focused, a digit goes to the keypad: 0 is the 10 of a ten-sided die.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, select");
  if (!live || dialog.open || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) {
    live.querySelector("[data-keypad]")?.focus();
    live.querySelector(`[data-face="${Number(event.key) || 10}"]`)?.focus();
  } else if (event.key === "/" && live.querySelector("#line")) {
    event.preventDefault();
    live.querySelector("#line").focus();
  }
});

// Completion in the line box

function offer(box, suggestions) {
  const items = suggestions.map(({ word, about, line }) => {
    const item = document.createElement("li");
    const note = document.createElement("small");
    note.textContent = about;
    item.append(`${word} `, note);
    item.role = "option";
    item.dataset.line = /[=,]$/.test(line) ? line : `${line} `;
    return item;
  });
  document.getElementById("suggestions").replaceChildren(...items);
  box.ariaExpanded = String(items.length > 0);
}

async function suggest(box) {
  const text = box.value;
  const response = await fetch(`${box.dataset.suggest}&${new URLSearchParams({ text })}`).catch(
    () => null,
  );
  const suggestions = response?.ok ? await response.json() : [];
  if (box.value === text && box === document.activeElement) offer(box, text ? suggestions : []);
}

function complete(box, item) {
  box.value = item.dataset.line;
  offer(box, []);
  suggest(box);
}

const lineBox = (event) => (event.target.matches("[data-suggest]") ? event.target : null);
let suggesting = 0;

document.addEventListener("input", (event) => {
  if (!lineBox(event)) return;
  offer(event.target, []);
  clearTimeout(suggesting);
  suggesting = setTimeout(suggest, 60, event.target);
});
document.addEventListener("focusout", (event) => lineBox(event) && offer(event.target, []));
document.addEventListener("mousedown", (event) => {
  const item = event.target.closest("#suggestions li");
  if (!item) return;
  event.preventDefault();
  complete(document.getElementById("line"), item);
});
document.addEventListener("keydown", (event) => {
  const box = lineBox(event);
  const items = box ? [...document.getElementById("suggestions").children] : [];
  if (!items.length) return;
  const at = items.findIndex((item) => item.ariaSelected === "true");
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const chosen = items.at(event.key === "ArrowDown" ? (at + 1) % items.length : Math.max(at, 0) - 1);
    for (const item of items) item.ariaSelected = String(item === chosen);
    chosen.scrollIntoView({ block: "nearest" });
  } else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && at >= 0)) {
    complete(box, items[Math.max(at, 0)]);
  } else {
    if (event.key === "Escape" || event.key === "Enter") offer(box, []);
    return;
  }
  event.preventDefault();
});

// A private link keeps its token in the fragment, which only a script can read.

function enterByLink() {
  const form = document.getElementById("enter");
  if (!form || location.hash.length < 2) return;
  form.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.requestSubmit();
}

addEventListener("hashchange", enterByLink);
enterByLink();
if (!live) prepare(document);
