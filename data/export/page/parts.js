// The pieces that the views share. Users' text enters the page only as text nodes and attribute values.

const PAGE_SIZE = 60;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value || value === 0) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const nothing = (words = "Nothing matches.") => element("p", { class: "empty" }, words);

// On the speaker's calendar, not in the reader's time zone.
function shownDate(time) {
  const [year, month, day] = (time ?? "").slice(0, 10).split("-");
  return [Number(day), MONTHS[month - 1], year].filter(Boolean).join(" ");
}

const addressOf = (entity) => `#${entity.type === "person" ? "people" : "things"}/${encodeURIComponent(entity.id)}`;
const entityLink = (entity, words = entity.name) =>
  element("a", { class: "name", href: addressOf(entity), "data-type": entity.type ?? "misc" }, words);

// A list that draws one page at a time, so that its cost does not grow with the records.
function paged(items, className, draw, firstPage = PAGE_SIZE) {
  const list = element("ul", { class: className });
  const more = element("button", { type: "button" });
  const grow = (count) => {
    const first = list.childElementCount;
    list.append(...items.slice(first, first + count).map((item, at) => draw(item, items[first + at - 1])));
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    if (!left) more.remove();
  };
  more.onclick = () => grow(Math.max(PAGE_SIZE, list.childElementCount));
  const whole = element("div", {}, list, more);
  grow(firstPage);
  return whole;
}

// Where --context cut the turn, the broken word gives way to an ellipsis. Only the width tells a cut end.
function contextOf({ before = "", after = "", start }) {
  const isCutBefore = before && start > [...before].length;
  const isCutAfter = after && [...after].length === holdings.contextWidth && !/[.!?]$/.test(after);
  const lastSpace = after.lastIndexOf(" ");
  return [isCutBefore ? `…${before.replace(/^\S{0,20}\s/, " ")}` : before,
    isCutAfter ? `${lastSpace < 0 ? after : after.slice(0, lastSpace)} …` : after];
}

function quotation(evidence, tag = "div") {
  const { conversation = "", turn = "" } = evidence;
  const [before, after] = contextOf(evidence);
  const place = conversation.endsWith(`:${turn}`) ? conversation : `${conversation}:${turn}`;
  const kept = Object.entries(evidence.meta ?? {}).map(([key, value]) =>
    `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  const shortPlace = place.replace(/(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi, ""); // of a UUID, the start is enough
  return element(tag, {}, element("blockquote", {},
    element("p", { dir: "auto" }, before, element("mark", {}, evidence.text), after),
    element("small", { title: place }, dotted(evidence.speaker, shownDate(evidence.timestamp), shortPlace, ...kept))));
}

function sources({ evidence: [first, ...rest] }) {
  if (!rest.length) return first && quotation(first);
  const details = element("details", {}, element("summary", {}, `Said ${counted(rest.length, "more time")}`));
  details.addEventListener("toggle", () => details.append(paged(rest, "", (one) => quotation(one, "li"))), { once: true });
  return [quotation(first), details];
}

// A memory's sentence, with a link on each name.
function linkedSentence(memory) {
  const parts = [memory.content ?? ""];
  for (const entity of memory.names) {
    for (const name of [entity.name, ...(entity.aliases ?? [])]) {
      const at = parts.findIndex((part) => typeof part === "string" && name && part.includes(name));
      if (at < 0) continue;
      const start = parts[at].indexOf(name);
      parts.splice(at, 1, parts[at].slice(0, start), entityLink(entity, name), parts[at].slice(start + name.length));
      break;
    }
  }
  return parts;
}

function linkedClaim(record) {
  if (record.kind === "memory") return linkedSentence(record);
  if (record.kind === "entity") return entityLink(record);
  const [subject, object] = record.ends;
  return [entityLink(subject), ` ${relationWords(record)} `, entityLink(object)];
}

function card(record, tag = "li") {
  const about = dotted(spaced(record.type), record.category, record.confidence && `confidence ${record.confidence}`);
  const change = record.valid_until && element("p", { class: "change" }, `Until ${shownDate(record.valid_until)}`,
    record.successor && [". Then: ", ...linkedSentence(record.successor)]);
  return element(tag, { class: record.valid_until ? "card over" : "card" },
    element("p", { title: about }, element("span", { class: "claim", dir: "auto" }, linkedClaim(record)),
      record.importance === "critical" && element("span", { class: "badge" }, "critical"),
      record.kind === "entity" && element("small", {}, ` ${spaced(record.type)}`)),
    change,
    record.expires_at && element("p", { class: "faint" }, `Expires ${shownDate(record.expires_at)}`),
    sources(record));
}

function recordsView(holdings, filter) {
  const found = holdings.records.filter((record) => record.evidence.length && matches(record, filter));
  if (!found.length) return nothing();
  return [element("p", { class: "faint", id: "found" }, counted(found.length, "record")),
    paged(found, "cards", (record) => card(record))];
}
