"use strict";

// Steps through one fight. It knows no rules: each step lists the ready-made parts of its board.
class Player {
  constructor(fight) {
    this.fight = fight;
    this.steps = [...fight.querySelectorAll(".step")];
    this.stage = fight.querySelector(".stage");
    this.parts = [...this.stage.querySelectorAll("template")];
    this.slider = this.stage.querySelector("input");
    this.buttons = [...this.stage.querySelectorAll("button")];

    this.stage.querySelector(".controls").hidden = false;
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    for (const button of this.buttons) {
      button.addEventListener("click", () => this.go(this.position + Number(button.dataset.by)));
    }
    this.steps.forEach((step, position) => {
      step.querySelector("summary").addEventListener("click", () => this.choose(position));
      step.querySelector(".number").addEventListener("click", () => this.show(position));
    });
    for (const plot of this.stage.querySelectorAll(".plot")) {
      plot.addEventListener("click", (event) => {
        const { left, width } = plot.getBoundingClientRect();
        this.go(Math.floor(((event.clientX - left) / width) * this.steps.length));
      });
    }
    this.show(Number(fight.dataset.opensAt));
  }

  get last() {
    return this.steps.length - 1;
  }

  show(position) {
    this.steps[this.position]?.removeAttribute("aria-current");
    this.position = Math.max(0, Math.min(position, this.last));
    const step = this.steps[this.position];
    const number = step.querySelector(".number").textContent;
    step.setAttribute("aria-current", "step");

    const parts = step.dataset.frame.split(" ").map((index) => this.parts[index]);
    for (const slot of this.stage.querySelectorAll("[data-slot]")) {
      const own = parts.filter((part) => part.dataset.kind === slot.dataset.slot);
      slot.replaceChildren(...own.map((part) => part.content.cloneNode(true)));
    }
    this.stage.querySelector("output").textContent = number;
    this.stage.style.setProperty("--at", `${(100 * (this.position + 0.5)) / this.steps.length}%`);
    this.slider.value = this.position;
    this.slider.setAttribute("aria-valuetext", `Step ${number}`);
    for (const button of this.buttons) {
      const end = button.dataset.by < 0 ? 0 : this.last;
      button.setAttribute("aria-disabled", this.position === end);
    }
  }

  choose(position) {
    this.show(position);
    try {
      history.replaceState(null, "", `#${this.steps[this.position].id}`);
    } catch {
      // A browser may limit how fast the address changes, or forbid it in a preview.
    }
  }

  go(position) {
    this.choose(position);
    this.steps[this.position].querySelector("summary").scrollIntoView({ block: "nearest" });
  }

  // How much of the window this fight takes up.
  get presence() {
    const { top, bottom } = this.fight.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
}

document.documentElement.classList.add("scripted");
const players = [...document.querySelectorAll(".fight")].map((fight) => new Player(fight));

function followLink() {
  const step = document.getElementById(location.hash.slice(1));
  const player = players.find((each) => each.steps.includes(step));
  if (player) {
    player.show(player.steps.indexOf(step));
    step.querySelector("details").open = true;
  }
}
addEventListener("hashchange", followLink);
followLink();

addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (by && !isModified && !event.target.matches("input")) {
    event.preventDefault();
    const player = players.reduce((one, other) => (other.presence > one.presence ? other : one));
    player.go(player.position + by);
  }
});

// On paper, the board is the one that the fight ended with.
addEventListener("beforeprint", () => {
  for (const player of players) {
    const { position } = player;
    player.show(player.last);
    addEventListener("afterprint", () => player.show(position), { once: true });
  }
});
