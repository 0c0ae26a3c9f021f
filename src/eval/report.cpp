#include "eval/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/terminal.h"
#include "record/fields.h"

namespace memx::eval {
namespace {

std::string kind_name(Kind kind) {
  return std::string(kKindNames.at(static_cast<size_t>(kind)));
}

std::string table_row(std::string_view name, size_t width, const Counts& counts) {
  const auto shown = [](std::optional<double> share) { return share ? fmt::format("{:.3f}", *share) : "-"; };
  return fmt::format("{:<{}}  {:>9}  {:>6}  {:>5}  {:>6}  {:>6}  {:>6}\n", terminal_safe(name), width,
                     shown(counts.precision()), shown(counts.recall()), shown(counts.f1()), counts.right,
                     counts.missed, counts.extra);
}

nlohmann::ordered_json counts_object(const Counts& counts) {
  const auto value = [](std::optional<double> share) {
    return share ? nlohmann::ordered_json(*share) : nullptr;
  };
  return {{"precision", value(counts.precision())},
          {"recall", value(counts.recall())},
          {"f1", value(counts.f1())},
          {"right", counts.right},
          {"missed", counts.missed},
          {"extra", counts.extra}};
}

}  // namespace

std::string text_report(const Score& score) {
  std::string lines;
  for (const Mistake& mistake : score.mistakes) {
    lines += terminal_safe(fmt::format("{}:{}: {} {}{}{}", mistake.file, mistake.line,
                                       mistake.is_extra ? "extra" : "missed", mistake.type,
                                       mistake.text.empty() ? "" : ": ", mistake.text));
    if (mistake.place) lines += fmt::format(" [{}-{}]", mistake.place->start, mistake.place->end);
    lines += '\n';
  }
  if (!lines.empty()) lines += '\n';

  size_t width = std::string_view("relation").size();
  for (const auto& row : score.by_type) width = std::max(width, row.first.second.size() + 2);
  lines += fmt::format("{:<{}}  precision  recall     f1   right  missed   extra\n", "", width);
  Kind last = Kind::kOther;
  for (const auto& [key, counts] : score.by_type) {
    if (key.first != last) lines += table_row(kind_name(key.first), width, score.total(kind_name(key.first)));
    last = key.first;
    lines += table_row("  " + key.second, width, counts);
  }
  lines += table_row("all", width, score.total("all"));
  return lines + fmt::format("\n{} of {} turns have labels.\n", score.labelled_turns, score.turns);
}

std::string json_report(const Score& score) {
  using Object = nlohmann::ordered_json;
  Object all = {{"turns", score.turns},
                {"labelled_turns", score.labelled_turns},
                {"all", counts_object(score.total("all"))}};
  for (const auto& [key, counts] : score.by_type) {
    Object& kind = all[kind_name(key.first)];
    if (kind.is_null()) kind = counts_object(score.total(kind_name(key.first)));
    kind["types"][key.second] = counts_object(counts);
  }
  Object missed = Object::array();
  Object extra = Object::array();
  for (const Mistake& mistake : score.mistakes) {
    Object item = {{"file", mistake.file},
                   {"line", mistake.line},
                   {"conversation", mistake.conversation},
                   {"turn", mistake.turn},
                   {"kind", kind_name(mistake.kind)},
                   {"type", mistake.type},
                   {"text", mistake.text}};
    if (mistake.place) item.update({{"start", mistake.place->start}, {"end", mistake.place->end}});
    (mistake.is_extra ? extra : missed).push_back(std::move(item));
  }
  all["missed"] = std::move(missed);
  all["extra"] = std::move(extra);
  return all.dump() + '\n';
}

}  // namespace memx::eval
