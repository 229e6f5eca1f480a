"use strict";

// Steps through one fight. It knows no rules: each step lists the ready-made parts of its board.
globalThis.Player = class {
  constructor(fight) {
    this.fight = fight;
    this.steps = [...fight.querySelectorAll(".step")];
    this.stage = fight.querySelector(".stage");
    this.parts = [...this.stage.querySelectorAll("template")];
    this.panel = this.stage.querySelector(".panel");
    this.scroller = this.panel.querySelector(".scroller");
    this.controls = this.panel.querySelector(".controls");
    this.slider = this.controls.querySelector("input");
    this.buttons = [...this.controls.querySelectorAll("button")];
    this.held = null;

    this.controls.hidden = false;
    this.listenToControls();
    this.listenToStory();
    this.listenToBoard();
    this.show(Number(fight.dataset.opensAt));
  }

  listenToControls() {
    this.slider.addEventListener("input", () => this.goHolding(this.slider.valueAsNumber));
    for (const button of this.buttons) {
      const by = Number(button.dataset.by);
      button.addEventListener("click", () => this.goHolding(this.position + by));
    }
    for (const plot of this.stage.querySelectorAll(".plot")) {
      plot.addEventListener("click", (event) => {
        const { left, width } = plot.getBoundingClientRect();
        this.go(Math.floor(((event.clientX - left) / width) * this.steps.length));
      });
    }
    addEventListener("scroll", () => {
      if (this.held && this.held.scrollY !== scrollY) this.release();
    });
  }

  listenToStory() {
    this.steps.forEach((step, position) => {
      step.querySelector("summary").addEventListener("click", (event) => {
        event.preventDefault();
        this.choose(position);
        this.toggle();
      });
    });
    // The browser counts whatever is behind the dock as in view.
    this.fight.addEventListener("focusin", ({ target }) => {
      if (target.matches(":focus-visible") && !this.stage.contains(target)) this.reveal(target);
    });
  }

  listenToBoard() {
    const expand = this.panel.querySelector(".expand");
    expand.addEventListener("click", () => {
      expand.setAttribute("aria-expanded", this.panel.classList.toggle("whole"));
      this.showCues();
    });
    this.scroller.addEventListener("scroll", () => this.showCues());
    new ResizeObserver(() => this.showCues()).observe(this.scroller);
  }

  get last() {
    return this.steps.length - 1;
  }

  get step() {
    return this.steps[this.position];
  }

  // How much of the window this fight takes up.
  get presence() {
    const { top, bottom } = this.fight.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }

  get hasControlsInView() {
    const { top, bottom } = this.controls.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  // How much of the foot of the window the board covers, as it does on a phone.
  get dockHeight() {
    return getComputedStyle(this.panel).position === "sticky" ? this.panel.offsetHeight : 0;
  }

  // Highlights a step and draws its board.
  show(position) {
    this.step?.removeAttribute("aria-current");
    this.position = Math.max(0, Math.min(position, this.last));
    this.step.setAttribute("aria-current", "step");
    this.drawBoard();

    const number = this.step.querySelector(".number").textContent;
    this.stage.querySelector("output").textContent = number;
    this.stage.style.setProperty("--at", `${(100 * (this.position + 0.5)) / this.steps.length}%`);
    this.slider.value = this.position;
    this.slider.setAttribute("aria-valuetext", `Step ${number}`);
    for (const button of this.buttons) {
      const end = button.dataset.by < 0 ? 0 : this.last;
      button.setAttribute("aria-disabled", this.position === end);
    }
  }

  drawBoard() {
    const parts = this.step.dataset.frame.split(" ").map((index) => this.parts[index]);
    for (const slot of this.stage.querySelectorAll("[data-slot]")) {
      const own = parts.filter((part) => part.dataset.kind === slot.dataset.slot);
      slot.replaceChildren(...own.map((part) => part.content.cloneNode(true)));
    }
    const changed = new Set(this.step.dataset.changed.split(" "));
    const rows = [...this.scroller.querySelectorAll("[data-who]")];
    for (const row of rows) row.classList.toggle("changed", changed.has(row.dataset.who));
    this.panel.classList.toggle("long", rows.length > 3);
    const first = (selector) => rows.find((row) => row.matches(selector));
    this.scrollBoardTo(first(".changed") ?? first(".due"));
    this.showCues();
  }

  // Unlike `scrollIntoView`, this leaves the page where it is.
  scrollBoardTo(row) {
    if (!row) return;
    const { scroller } = this;
    const headers = scroller.querySelector("thead").offsetHeight;
    const fitsAtTop = row.offsetTop + row.offsetHeight <= scroller.clientHeight;
    scroller.scrollTop = fitsAtTop ? 0 : row.offsetTop - headers;
  }

  // Says which way there is more of the board, and lets the keyboard scroll there.
  showCues() {
    const { scroller } = this;
    const down = scroller.scrollHeight - scroller.clientHeight;
    const across = scroller.scrollWidth - scroller.clientWidth;
    this.panel.querySelector(".cue.down").hidden = down - scroller.scrollTop < 2;
    this.panel.querySelector(".cue.across").hidden = across - scroller.scrollLeft < 2;
    scroller.tabIndex = down > 0 || across > 0 ? 0 : -1;
  }

  // Shows a step that the reader picked, and tells the page so.
  choose(position) {
    this.show(position);
    this.fight.dispatchEvent(new CustomEvent("chosen", { bubbles: true, detail: this }));
  }

  go(position) {
    this.choose(position);
    this.revealStep();
  }

  // Goes to a step and keeps the controls under the pointer, until the reader next scrolls.
  // The story's scrolling would carry them off where one fight ends and another begins.
  goHolding(position) {
    const { top } = this.controls.getBoundingClientRect();
    this.release();
    this.go(position);
    const drift = this.controls.getBoundingClientRect().top - top;
    if (Math.abs(drift) >= 1) {
      this.held = { scrollY, element: this.dockHeight ? this.panel : this.stage };
      this.held.element.style.translate = `0 ${-drift}px`;
    }
  }

  release() {
    this.held?.element.style.removeProperty("translate");
    this.held = null;
  }

  // Folds or unfolds the highlighted step.
  toggle() {
    const details = this.step.querySelector("details");
    details.open = !details.open;
    if (details.open && this.dockHeight) this.revealStep();
  }

  // The sentence comes last, in case the whole step does not fit.
  revealStep() {
    this.reveal(this.step);
    this.reveal(this.step.querySelector("summary"));
  }

  // Scrolls as little as will bring an element into view, clear of the dock.
  reveal(element) {
    const margin = 24;
    const { top, bottom } = element.getBoundingClientRect();
    const hidden = bottom + margin - (innerHeight - this.dockHeight);
    scrollBy(0, Math.min(Math.max(hidden, 0), top - margin));
  }
};
