// The memories by date, newest first. Those that were superseded stay in their place, struck out.

function timelineView(holdings, filter) {
  holdings.byDate ??= holdings.memories.map((memory) => ({ memory, date: dateOf(memory) }))
    .sort((a, b) => (a.date < b.date) - (a.date > b.date));
  const moments = holdings.byDate.filter(({ memory }) => matches(memory, filter));
  if (!moments.length) return nothing();
  return paged(moments, "timeline", ({ memory, date }, previous) =>
    element("li", { class: "moment" },
      element("time", {}, date !== previous?.date && (shownDate(date) || "Undated")),
      element("div", {}, card(memory, "div"))));
}
