// Draws one finding as a card. Text from a log only ever becomes a text node.
"use strict";

const ROLES = { decisive: "(evidence)", settling: "(this settled it)" }; // in words, for a screen reader

function element(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

function stepItem({ kind, line, file, subject, result, note, excerpt, role }) {
  const isProse = ["claim", "user", "agent"].includes(kind);
  return element(
    role ? `li.${kind}.${role}` : `li.${kind}`,
    element("span.line", String(line)),
    element("span.kind", kind),
    element(
      "div",
      subject && element(isProse ? "q" : "code", subject),
      " ",
      result && element("samp", result),
      note && element("span.aside", note),
      excerpt && element("code.excerpt", excerpt),
      file && element("span.aside", `in ${file}`),
      role && element("span.unseen", ROLES[role]),
    ),
  );
}

function findingCard({ rule, level, message, said, place, help, settled, steps }, href = "") {
  const link = Object.assign(element("a.link", "Link"), { href, title: "The address of this finding" });
  const card = element(
    `article.finding.${level}`,
    element("header", element("h3", message), link),
    element(
      "p.about",
      element("span.level", level),
      element("span.rule", rule),
      settled && element("span.level.settled", "settled"),
      ...said.map((part) => element("span", part)),
    ),
    steps.length && element("ol.timeline", ...steps.map(stepItem)),
    settled && element("p.advice.settled", element("b", "Settled "), settled),
    help && element("p.advice", element("b", "Help "), help),
    element("p.advice.place", element("b", "Log "), element("code", place)),
  );
  card.tabIndex = -1;
  return card;
}
