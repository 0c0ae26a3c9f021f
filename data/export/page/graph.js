// The best connected entities, laid out by forces.

const GRAPH = { width: 1070, height: 600, margin: 60, nodes: 60, labelledUpTo: 25, longestName: 26, steps: 300 };

const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// One edge for each pair: their relations, or a loose tie where a memory names both or one speaks of the other.
function edgesOf(holdings, filter) {
  const edges = new Map();
  const between = (a, b) => {
    const key = a.id < b.id ? `${a.id}\n${b.id}` : `${b.id}\n${a.id}`;
    if (!edges.has(key)) edges.set(key, { a, b, relations: [], weight: 0 });
    return edges.get(key);
  };
  for (const relation of holdings.relations) {
    const [a, b] = relation.ends;
    if (a === b || !matches(relation, filter)) continue;
    const edge = between(a, b);
    edge.relations.push(relation);
    edge.weight += 3;
  }
  for (const memory of holdings.memories) {
    if (!memory.names.length || !matches(memory, filter)) continue;
    for (const entity of memory.names) if (entity !== memory.holder) between(memory.holder, entity).weight += 1;
  }
  for (const entity of holdings.entities) {
    if (!matches(entity, filter)) continue;
    for (const speaker of new Set(entity.evidence.map((evidence) => holdings.speakerOf(evidence)))) {
      if (speaker && speaker !== entity) between(speaker, entity).weight += 0.5;
    }
  }
  return [...edges.values()];
}

// Whole edges are taken, the best connected first, so that no node is left alone.
function chooseNodes(edges) {
  const degrees = new Map();
  for (const { a, b, weight } of edges) for (const end of [a, b]) degrees.set(end, (degrees.get(end) ?? 0) + weight);
  for (const edge of edges) edge.rank = edge.weight + Math.min(degrees.get(edge.a), degrees.get(edge.b));
  const nodes = new Map();
  for (const { a, b } of edges.sort((one, other) => other.rank - one.rank)) {
    const fresh = [a, b].filter((entity) => !nodes.has(entity));
    if (nodes.size + fresh.length > GRAPH.nodes) continue;
    for (const entity of fresh) nodes.set(entity, { entity, degree: degrees.get(entity), links: 0 });
  }
  return { nodes, total: degrees.size };
}

// Fruchterman and Reingold's forces, from a spiral so that the picture is the same each time.
function layOut(nodes, edges) {
  nodes.forEach((node, at) => {
    node.x = Math.sqrt(at) * Math.cos(at * 2.4);
    node.y = Math.sqrt(at) * Math.sin(at * 2.4);
  });
  for (let step = 0; step < GRAPH.steps; ++step) {
    for (const node of nodes) {
      [node.dx, node.dy] = [-node.x * 0.6, -node.y * 0.6];
      for (const other of nodes) {
        const [x, y] = [node.x - other.x, node.y - other.y];
        const square = x * x + y * y + 0.01;
        const push = (1 + 2 / square) / square; // harder at close range, to leave room for the names
        node.dx += x * push;
        node.dy += y * push;
      }
    }
    for (const { from, to } of edges) {
      const [x, y] = [to.x - from.x, to.y - from.y];
      const pull = (0.2 * Math.hypot(x, y)) / Math.min(from.links, to.links);
      [from.dx, from.dy, to.dx, to.dy] = [from.dx + x * pull, from.dy + y * pull, to.dx - x * pull, to.dy - y * pull];
    }
    const reach = 0.6 * (1 - step / GRAPH.steps);
    for (const node of nodes) {
      const share = Math.min(1, reach / (Math.hypot(node.dx, node.dy) || 1));
      node.x += node.dx * share;
      node.y += node.dy * share;
    }
  }
  for (const [axis, size] of [["x", GRAPH.width], ["y", GRAPH.height]]) {
    const places = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const scale = Math.min((size - 2 * GRAPH.margin) / (high - low || 1), 140);
    for (const node of nodes) node[axis] = size / 2 + (node[axis] - (low + high) / 2) * scale;
  }
}

function drawEdge({ from, to, relations }) {
  const isOver = relations.every((relation) => relation.valid_until);
  return shape("g", { class: `edge ${relations.length ? (isOver ? "over" : "") : "loose"}` },
    shape("title", {}, relations.map(claimOf).join("\n")),
    shape("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y }),
    shape("text", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, [...new Set(relations.map(relationWords))].join(", ")));
}

function drawNode({ entity, x, y, degree }) {
  const radius = Math.min(20, 5 + 1.5 * Math.sqrt(degree));
  const letters = [...entity.name];
  const name = letters.length > GRAPH.longestName ? `${letters.slice(0, GRAPH.longestName).join("")}…` : entity.name;
  return shape("a", { href: addressOf(entity), "data-type": entity.type ?? "misc" },
    shape("circle", { cx: x, cy: y, r: radius }), shape("text", { x, y: y + radius + 14 }, name));
}

function graphView(holdings, filter) {
  const all = edgesOf(holdings, filter);
  if (!all.length) return nothing("No connections to show.");
  const { nodes, total } = chooseNodes(all);
  const edges = all.filter(({ a, b }) => nodes.has(a) && nodes.has(b));
  for (const edge of edges) {
    [edge.from, edge.to] = [nodes.get(edge.a), nodes.get(edge.b)];
    edge.from.links += 1;
    edge.to.links += 1;
  }
  layOut([...nodes.values()], edges);

  const isCrowded = nodes.size > GRAPH.labelledUpTo; // then an edge is named only when pointed at
  const picture = shape("svg", { viewBox: `0 0 ${GRAPH.width} ${GRAPH.height}`, class: isCrowded && "crowded" },
    edges.map((edge) => (edge.drawn = drawEdge(edge))), [...nodes.values()].map((node) => (node.drawn = drawNode(node))));
  for (const node of nodes.values()) {
    const near = edges.filter(({ from, to }) => from === node || to === node).flatMap((edge) => [edge, edge.from, edge.to]);
    for (const [event, isOn] of [["mouseenter", true], ["focus", true], ["mouseleave", false], ["blur", false]]) {
      node.drawn.addEventListener(event, () => {
        picture.classList.toggle("focused", isOn);
        for (const { drawn } of near) drawn.classList.toggle("near", isOn);
      });
    }
  }
  const cut = nodes.size < total && `The ${nodes.size} best connected of ${total.toLocaleString("en")}; filter to see others. `;
  return [element("p", { class: "faint" }, cut,
    "A dark line is a relation, dashed if it has ended. A pale one joins a speaker to a name, or the names in a memory."), picture];
}
