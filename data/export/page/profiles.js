// What is known about each person, place or thing.

const SECTIONS = new Map([
  ["fact", "Facts"], ["preference", "Preferences"], ["decision", "Decisions"], ["correction", "Corrections"],
  ["episodic", "Events"], ["context", "Circumstances"],
]);
const IMPORTANCES = ["transient", "low", "medium", "high", "critical"];
const CARDS_IN_SECTION = 12;

function section(title, records) {
  return records.length > 0 &&
    element("section", {}, element("h3", {}, title), paged(records, "cards", (record) => card(record), CARDS_IN_SECTION));
}

function tie(entity, relation) {
  const [subject, object] = relation.ends;
  const words = relationWords(relation);
  return element("li", { class: relation.valid_until && "over", title: relation.evidence[0]?.text },
    subject === entity ? [`${words} `, entityLink(object)] : [entityLink(subject), ` ${words} ${entity.name}`]);
}

// Where the filter names the entity itself, all that is known of it is shown.
function knownOf(entity, filter) {
  const isNamed = matches(entity, filter);
  const kept = (records) => (isNamed ? records : records.filter((record) => matches(record, filter)));
  const [own, named, ties] = [entity.own, entity.named, entity.ties].map(kept);
  const count = own.length + named.length;
  return { entity, own, named, ties, count, isShown: isNamed || count + ties.length > 0 };
}

function profile({ entity, own, named, ties }) {
  const rank = (memory) => IMPORTANCES.indexOf(memory.importance ?? "medium");
  const current = own.filter((memory) => !memory.valid_until).reverse().sort((a, b) => rank(b) - rank(a));
  const currentFirst = [...ties].sort((a, b) => Boolean(a.valid_until) - Boolean(b.valid_until));
  const isArticle = typeof entity.wikipedia === "string" && entity.wikipedia.startsWith("https://");
  const writtenIn = entity.name === "Author" && (own[0] ?? ties[0])?.evidence[0]?.conversation;
  return element("article", {},
    element("h2", { dir: "auto" }, entity.name),
    element("p", { class: "faint" },
      dotted(entity.type !== "person" && spaced(entity.type), writtenIn && `of ${writtenIn}`, entity.description,
        entity.aliases && `also ${entity.aliases.join(", ")}`),
      isArticle && [" · ", element("a", { href: entity.wikipedia }, "Wikipedia ↗")]),
    ties.length > 0 && paged(currentFirst, "ties", (relation) => tie(entity, relation), CARDS_IN_SECTION),
    [...SECTIONS].map(([type, title]) => section(title, current.filter((memory) => memory.type === type))),
    section("Other", current.filter((memory) => !SECTIONS.has(memory.type))),
    section("No longer so", own.filter((memory) => memory.valid_until)),
    section("Named in", named),
    entity.evidence.length > 0 &&
      [element("h3", {}, "Mentions"), paged(entity.evidence, "", (one) => quotation(one, "li"), 5)]);
}

function directory(entities, filter, chosenId) {
  const shown = entities.map((entity) => knownOf(entity, filter)).filter((known) => known.isShown);
  if (!shown.length) return nothing();
  const chosen = shown.find(({ entity }) => entity.id === chosenId) ?? shown[0];
  const entry = ({ entity, count }) => element("li", {},
    element("a", { href: addressOf(entity), "aria-current": entity === chosen.entity && "true", "data-type": entity.type ?? "misc" },
      element("span", { class: "initial", "aria-hidden": "true" }, /[\p{L}\p{N}]/u.exec(entity.name)?.[0].toUpperCase()),
      element("span", {}, entity.name),
      count > 0 && element("small", {}, count.toLocaleString("en"))));
  return element("div", { class: "directory" }, element("aside", {}, paged(shown, "", entry)), profile(chosen));
}

const peopleView = ({ entities }, filter, id) => directory(entities.filter(({ type }) => type === "person"), filter, id);
const thingsView = ({ entities }, filter, id) => directory(entities.filter(({ type }) => type !== "person"), filter, id);
