// Draws and filters the findings of a report. Text from a log only ever becomes a text node.
"use strict";

const BATCH = 50; // findings drawn at a time, so that a long list costs no more than a short one

function element(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

function stepItem({ kind, line, file, subject, result, note, excerpt, decisive }) {
  const isProse = ["claim", "prompt", "text"].includes(kind);
  return element(
    `li.${kind}${decisive ? ".decisive" : ""}`,
    element("span.line", String(line)),
    element("span.kind", kind),
    element(
      "div",
      subject && element(isProse ? "q" : "code", subject),
      result && element("samp", result),
      excerpt && element("samp", excerpt),
      note && element("span.aside", note),
      file && element("span.aside", `in ${file}`),
      decisive && element("span.unseen", "(evidence)"),
    ),
  );
}

function findingCard({ rule, level, project, day, model, message, place, help, settled, steps }) {
  const card = element(
    `article.finding.${level}`,
    element("h3", message),
    element(
      "p.about",
      element("span.level", level),
      element("span.rule", rule),
      element("span", place),
      ...[day, project, model].map((part) => part && element("span", part)),
    ),
    element("ol.timeline", ...steps.map(stepItem)),
    settled && element("p.advice.settled", element("b", "Settled "), settled),
    help && element("p.advice", element("b", "Help "), help),
  );
  card.tabIndex = -1;
  return card;
}

function wordsOf({ rule, project, message, place, steps }) {
  const shown = steps.flatMap(({ subject, result, note }) => [subject, result, note]);
  return [rule, project, message, place, ...shown].join("\n").toLowerCase();
}

function showFindings() {
  const section = document.getElementById("findings");
  if (!section) return;
  const [form, list, more, status, data] = ["form", ".list", ".more", "[role=status]", "script"].map(
    (selector) => section.querySelector(selector),
  );
  const findings = JSON.parse(data.textContent);
  const number = (count) => count.toLocaleString("en");
  let matching;

  function drawMore() {
    const drawn = list.childElementCount;
    const cards = matching.slice(drawn, drawn + BATCH).map(findingCard);
    list.append(...cards);
    const left = matching.length - drawn - cards.length;
    more.hidden = !left;
    more.textContent = `Show more (${number(left)} left)`;
    return cards[0];
  }

  function filter() {
    const { text, ...chosen } = Object.fromEntries(new FormData(form));
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const fields = Object.keys(chosen).filter((field) => chosen[field]);
    matching = findings.filter(
      (finding) =>
        fields.every((field) => finding[field] === chosen[field]) &&
        words.every((word) => (finding.words ??= wordsOf(finding)).includes(word)),
    );
    status.textContent = `${number(matching.length)} of ${number(findings.length)}, worst first`;
    list.replaceChildren();
    if (!drawMore()) list.append(element("p.empty", "No finding matches these filters."));
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => drawMore().focus());
  filter();
}

document.addEventListener("keydown", (event) => {
  const search = document.querySelector("#findings input");
  if (search && event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  }
});

showFindings();
