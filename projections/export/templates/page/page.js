"use strict";

// The page as a whole: the keys, printing, and keeping the reader's place. It comes last.
document.documentElement.classList.add("scripted");

const fights = [...document.querySelectorAll(".fight")];
const players = fights.map((fight) => new globalThis.Player(fight));
const playerOf = (element) => players.find((player) => player.fight.contains(element));
const citations = new globalThis.Citations(document, (rule) => playerOf(rule).reveal(rule));
const steps = players.flatMap((player) => player.steps);
const detailsOf = (step) => step.querySelector("details");

let lastUsed = null;
let address = location.hash;

addEventListener("chosen", ({ detail: player }) => {
  lastUsed = player;
  address = `#${player.step.id}`;
});

// The reader's place. Each entry of the history holds its own, for Back and for a reload. A browser
// would restore only the scrolling, which means nothing once other steps are unfolded.

function remember(method = "replaceState") {
  const place = {
    shown: players.map((player) => player.step.id),
    unfolded: steps.filter((step) => detailsOf(step).open).map((step) => step.id),
    cited: citations.opened,
    scrollY,
  };
  try {
    history[method](place, "", address || undefined);
  } catch {
    // A browser may limit how fast the address changes, or forbid it in a preview.
  }
}

function restore(place) {
  const unfolded = new Set(place.unfolded);
  for (const step of steps) {
    detailsOf(step).open = unfolded.has(step.id);
    if (place.shown.includes(step.id)) showStep(step);
  }
  citations.opened = place.cited;
  scrollTo(0, place.scrollY);
}

function showStep(step) {
  lastUsed = playerOf(step);
  lastUsed.show(lastUsed.steps.indexOf(step));
}

// Goes back to a place that the reader has left, or else to whatever the address names.
function arrive() {
  address = location.hash;
  for (const player of players) player.release();
  const target = document.getElementById(address.slice(1));
  if (history.state) {
    restore(history.state);
  } else {
    if (steps.includes(target)) {
      showStep(target);
      detailsOf(target).open = true;
    }
    target?.scrollIntoView();
  }
  lastUsed = playerOf(target);
}

history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
arrive();

// A click is heard before its link is followed, so the place that it leaves is kept.
for (const type of ["click", "keyup", "change", "scrollend"]) {
  addEventListener(type, () => remember());
}
if (!("onscrollend" in window)) {
  let resting;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(remember, 200);
  });
}

// A step's number puts its link in the address, and leaves the step where it is.
for (const step of steps) {
  step.querySelector(".number").addEventListener("click", (event) => {
    if (isModified(event)) return;
    event.preventDefault();
    remember();
    const player = playerOf(step);
    player.choose(player.steps.indexOf(step));
    if (!detailsOf(step).open) player.toggle();
    if (address !== location.hash) remember("pushState");
  });
}

// The keys

function isModified(event) {
  return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}

// The fight that the reader last stepped through, unless it has been scrolled away.
function activePlayer() {
  if (lastUsed?.hasControlsInView) return lastUsed;
  return players.reduce((one, other) => (other.presence > one.presence ? other : one));
}

addEventListener("keydown", (event) => {
  if (isModified(event)) return;
  const { key, target } = event;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !target.matches("input, .scroller:focus-visible")) {
    event.preventDefault();
    const player = activePlayer();
    player.go(player.position + by);
    player.step.querySelector("summary").focus({ preventScroll: true });
  } else if (key === "Enter" && !target.matches("a, button, summary")) {
    const player = playerOf(target) ?? activePlayer();
    player.toggle();
    player.revealStep();
  }
});

// On paper, the board is the one that the fight ended with.

addEventListener("beforeprint", () => {
  for (const player of players) {
    const { position } = player;
    player.release();
    player.show(player.last);
    addEventListener("afterprint", () => player.show(position), { once: true });
  }
});
