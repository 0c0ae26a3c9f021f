#include "eval/scorer.h"

#include <algorithm>

#include "base/diagnostics.h"

namespace memx::eval {
namespace {

template <typename LabelOrRecord>
std::string both_ends(const LabelOrRecord& relation) {
  return relation.subject + " → " + relation.object;
}

}  // namespace

void Scorer::take_labels(Turn& turn) {
  TurnLabels labels;
  try {
    if (!turn.meta.empty()) labels = parse_labels(turn.meta.front().second, turn.content);
  } catch (const BadLabels& fault) {
    report(turn.file, turn.line, fault.what());
  }
  turn.meta.clear();
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(labels));
}

bool Scorer::is_selected(Kind kind) const {
  return std::array{selection_.entities, selection_.memories, selection_.relations}.at(
      static_cast<size_t>(kind));
}

bool Scorer::is_selected(const Label& label) const {
  const auto& types =
      *std::array{&selection_.entity_types, &selection_.memory_types, &selection_.relation_types}.at(
          static_cast<size_t>(label.kind));
  return types.empty() || label.type.empty() || std::ranges::count(types, label.type) > 0;
}

void Scorer::write(Extraction&& extraction) {
  for (Record& record : extraction.records) {
    records_.at(static_cast<size_t>(record.kind)).push_back(std::move(record));
  }
  if (!extraction.ends_turn) return;

  std::unique_lock lock(mutex_);
  TurnLabels labels = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();

  bool is_labelled = false;
  for (size_t kind = 0; kind < labels.size(); ++kind) {
    if (labels[kind] && is_selected(static_cast<Kind>(kind))) {
      std::erase_if(*labels[kind], [&](const Label& label) { return !is_selected(label); });
      count(pair_off(*labels[kind], records_[kind], match_), *extraction.passage.turn);
      is_labelled = true;
    }
    records_[kind].clear();
  }
  ++score_.turns;
  score_.labelled_turns += is_labelled ? 1 : 0;
}

void Scorer::count(const Pairing& pairing, const Turn& turn) {
  const auto add = [&](bool is_extra, Kind kind, const std::string& type, std::string text,
                       std::optional<Place> place) {
    Counts& counts = score_.by_type[{kind, type}];
    ++(is_extra ? counts.extra : counts.missed);
    score_.mistakes.push_back(
        {is_extra, kind, type, std::move(text), place, turn.file, turn.line, turn.conversation, turn.id});
  };
  for (const Record* record : pairing.right) ++score_.by_type[{record->kind, record->type}].right;
  for (const Label* label : pairing.missed) {
    add(false, label->kind, label->type.empty() ? "untyped" : label->type,
        label->kind == Kind::kRelation ? both_ends(*label) : label->text, label->place);
  }
  for (const Record* record : pairing.extra) {
    const Evidence& evidence = record->evidence.front();
    add(true, record->kind, record->type,
        std::array{evidence.text, record->content, both_ends(*record)}.at(static_cast<size_t>(record->kind)),
        Place{evidence.start, evidence.end});
  }
}

}  // namespace memx::eval
