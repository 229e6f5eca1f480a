"use strict";

// Opens a rule just under the term that cites it. With scripts off, a citation is a plain link.
globalThis.Citations = class {
  // Every citation within `root` will open in place, and `onOpen` is given the opened rule.
  constructor(root, onOpen) {
    this.links = [...root.querySelectorAll(".cite")].filter((link) => this.ruleOf(link));
    this.notes = new Map();
    for (const link of this.links) {
      link.setAttribute("role", "button");
      link.setAttribute("aria-expanded", false);
      link.addEventListener("click", (event) => {
        event.preventDefault();
        if (this.notes.has(link)) this.close(link);
        else onOpen(this.open(link));
      });
      link.addEventListener("keydown", (event) => {
        if (event.key === "Escape") this.close(link);
        if (event.key === " ") {
          event.preventDefault();
          link.click();
        }
      });
    }
  }

  // The positions of the citations that are open.
  get opened() {
    return [...this.notes.keys()].map((link) => this.links.indexOf(link));
  }

  set opened(positions) {
    this.links.forEach((link, position) => {
      if (!positions.includes(position)) this.close(link);
      else if (!this.notes.has(link)) this.open(link);
    });
  }

  ruleOf(link) {
    return document.getElementById(decodeURIComponent(link.hash.slice(1)));
  }

  open(link) {
    const [title, text] = this.ruleOf(link).cloneNode(true).children;
    const source = Object.assign(document.createElement("a"), { href: link.hash });
    source.append(...title.childNodes);
    const rule = Object.assign(document.createElement("p"), { className: "rule" });
    rule.append(...text.childNodes, " ", source);

    const term = link.closest("tr, p");
    const note = term.matches("tr") ? this.asRow(rule, term.cells.length) : rule;
    term.after(note);
    this.notes.set(link, note);
    link.setAttribute("aria-expanded", true);
    return note;
  }

  close(link) {
    this.notes.get(link)?.remove();
    if (this.notes.delete(link)) link.setAttribute("aria-expanded", false);
  }

  asRow(content, width) {
    const row = Object.assign(document.createElement("tr"), { className: "cited" });
    Object.assign(row.insertCell(), { colSpan: width }).append(content);
    return row;
  }
};
