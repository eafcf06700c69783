// Filters the findings of a report, and keeps the filters in the page's address: #rule=stale-evidence&text=tsc
"use strict";

const BATCH = 50; // findings drawn at a time, so that a long list costs no more than a short one

const formatted = (count) => count.toLocaleString("en");

class FindingList {
  constructor(section) {
    this.section = section;
    for (const name of ["controls", "filters", "list", "more", "clear"]) {
      this[name] = section.querySelector(`.${name}`);
    }
    this.status = section.querySelector("[role=status]");
    this.selects = [...section.querySelectorAll("select")];
    this.findings = JSON.parse(section.querySelector("script").textContent);
    this.filters.addEventListener("input", () => this.onInput());
    this.filters.addEventListener("submit", (event) => event.preventDefault());
    this.more.addEventListener("click", () => this.draw(this.list.childElementCount + BATCH)[0].focus());
    this.followAddress();
  }

  // The filters that are set, as pairs of a name and a value.
  get chosen() {
    return [...new FormData(this.filters)].filter(([, value]) => value);
  }

  onInput() {
    this.filter();
    history.replaceState(null, "", `#${new URLSearchParams(this.chosen)}`);
    const [list, controls] = [this.list, this.controls].map((part) => part.getBoundingClientRect());
    if (list.top < Math.max(controls.bottom, 0)) this.section.scrollIntoView();
  }

  followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    for (const field of this.filters.elements) {
      const value = wanted.get(field.name) ?? "";
      field.value = value;
      // A link may name a value that no finding here has. It then matches nothing, rather than everything.
      if (field.options && field.value !== value) field.add(new Option(value, value, false, true));
    }
    this.filter();
    if (!wanted.size) return;
    const target = (wanted.has("finding") && this.mark(wanted.get("finding"))) || this.section;
    target.scrollIntoView();
    target.focus({ preventScroll: true });
  }

  // Draws the list to past one finding, and gives its card.
  mark(id) {
    const index = this.matching.findIndex((finding) => finding.id === id);
    if (index < 0) return this.status.prepend("The linked finding is not among these. ");
    this.draw(index + BATCH);
    this.list.children[index].classList.add("linked");
    return this.list.children[index];
  }

  filter() {
    const { text = "", ...values } = Object.fromEntries(this.chosen);
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    // The words come from the card itself, so whatever a card shows can be searched for.
    const wordsOf = (finding) => (finding.words ??= findingCard(finding).textContent.toLowerCase());
    const found = this.findings.filter((finding) => words.every((word) => wordsOf(finding).includes(word)));
    const passing = (ignored) => {
      const names = Object.keys(values).filter((name) => name !== ignored);
      return found.filter((finding) => names.every((name) => finding.values[name] === values[name]));
    };
    for (const select of this.selects) this.showCounts(select, passing(select.name));
    this.matching = passing();
    this.showStatus();
    this.list.replaceChildren();
    if (!this.draw(BATCH).length) this.list.append(element("p.empty", "No finding matches these filters."));
  }

  // Each option says how many findings choosing it would leave.
  showCounts(select, findings) {
    const counts = Map.groupBy(findings, (finding) => finding.values[select.name]);
    for (const option of select.options) {
      const count = counts.get(option.value)?.length ?? 0;
      if (option.value) option.text = `${option.value} (${formatted(count)})`;
    }
    select.parentElement.classList.toggle("set", Boolean(select.value));
  }

  // It names the filters in full, since a narrow box cuts a long name and print has no boxes.
  showStatus() {
    const filters = this.chosen.map(([name, value]) => `${name}: ${value}`).join(", ");
    const counts = `${formatted(this.matching.length)} of ${formatted(this.findings.length)}`;
    this.status.textContent = filters ? `${counts} (${filters})` : `${counts}, worst and newest first`;
    this.clear.hidden = !filters;
  }

  // Adds cards until there are `total`, and gives the new ones.
  draw(total) {
    const drawn = this.list.querySelectorAll(".finding").length;
    const { chosen } = this;
    const cards = this.matching
      .slice(drawn, total)
      .map((finding) => findingCard(finding, `#${new URLSearchParams([...chosen, ["finding", finding.id]])}`));
    for (const card of cards) this.list.append(card);
    const left = this.matching.length - drawn - cards.length;
    this.more.hidden = !left;
    this.more.textContent = `Show more (${formatted(left)} left)`;
    return cards;
  }
}

let findingList; // null on a page that has no findings

// The playground calls this again for each report that it shows.
function showFindings() {
  const section = document.getElementById("findings");
  findingList = section && new FindingList(section);
}

function prepareToPrint() {
  findingList?.draw(Infinity);
  for (const problems of document.querySelectorAll(".problems")) problems.open = true;
}

addEventListener("beforeprint", prepareToPrint);
matchMedia("print").addEventListener("change", ({ matches }) => matches && prepareToPrint());
addEventListener("hashchange", () => findingList?.followAddress());
// A link to the address that the page has already causes no `hashchange`.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.getAttribute("href") === location.hash) findingList?.followAddress();
});
addEventListener("keydown", (event) => {
  if (!findingList || event.key !== "/" || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("input, select")) return;
  event.preventDefault();
  findingList.filters.elements.text.focus();
});

showFindings();
