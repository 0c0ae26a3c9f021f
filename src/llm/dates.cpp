#include "llm/dates.h"

#include <algorithm>
#include <array>

#include "llm/quotes.h"
#include "llm/words.h"
#include "memory/times.h"

namespace memx::llm {
namespace {

constexpr size_t kYearSize = 4;
constexpr size_t kMonthSize = 7;
constexpr size_t kDaySize = 10;

void write_date_in_content(MemoryCandidate& memory) {
  const When& when = memory.when;
  if (when.value.empty() || memory.content.find(when.value.substr(0, kYearSize)) != std::string::npos) return;
  auto place = QuoteFinder(memory.content).find(when.text);
  if (!place) return;
  auto phrase = words_of(when.text);
  const Word* link = nullptr;  // the word before the date
  const auto before = words_of(std::string_view(memory.content).substr(0, place->begin));
  if (!before.empty()) link = &before.back();
  const bool has_own_link = phrase.size() > 1 && phrase.front().is(Word::kBeforeADate);

  const std::string date = spelled_date(when.value);
  const auto is_plain = [](const Word& word) { return word.is(Word::kCalendar) || word.is_number(); };
  if (!std::all_of(phrase.begin() + (has_own_link ? 1 : 0), phrase.end(), is_plain) || place->begin == 0) {
    memory.content.insert(place->end, " (" + date + ")");
    return;
  }
  std::string preposition = when.value.size() < kDaySize     ? "in "
                            : any_is(phrase, Word::kRoughly) ? "around "
                                                             : "on ";
  if (has_own_link) {
    preposition = phrase.front().form + " ";
  } else if (link != nullptr && link->is(Word::kBeforeADate)) {
    preposition.clear();
  } else if (link != nullptr && (link->form == "on" || link->form == "in")) {
    place->begin = link->span.begin;
  }
  memory.content.replace(place->begin, place->size(), preposition + date);
}

}  // namespace

When time_of(std::string_view phrase, const MemoryCandidate& memory,
             const std::optional<text::Timestamp>& said) {
  const auto words = words_of(phrase);
  if (words.empty() || words.front().is(Word::kNotADate)) return {.text = std::string(phrase)};
  const bool to_come = memory.type == "context" || any_is(words_of(memory.content), Word::kFuture);
  return memory::read_time(phrase, !to_come, said ? std::optional(said->local_day()) : std::nullopt);
}

std::string spelled_date(std::string_view value) {
  constexpr std::array kMonths = {"January", "February", "March",     "April",   "May",      "June",
                                  "July",    "August",   "September", "October", "November", "December"};
  const auto number_at = [&](size_t at) { return (value[at] - '0') * 10 + (value[at + 1] - '0'); };
  std::string date(value.substr(0, kYearSize));
  if (value.size() < kMonthSize || value[kYearSize] != '-') return date;
  date = kMonths.at(number_at(kYearSize + 1) - 1) + (" " + date);
  return value.size() < kDaySize ? date : std::to_string(number_at(kMonthSize + 1)) + " " + date;
}

void settle_time(MemoryCandidate& memory, const std::optional<text::Timestamp>& said) {
  write_date_in_content(memory);
  if (!said) return;
  constexpr std::chrono::days kDay(1);
  if (memory.importance == "transient")
    memory.expires_at = text::format_timestamp({said->utc + kDay, said->offset});
  // A plan stops being one when its day has passed.
  if (memory.type != "context" || memory.when.value.size() != kDaySize ||
      any_is(words_of(memory.when.text), Word::kRoughly))
    return;
  if (const auto day = text::parse_timestamp(memory.when.value);
      day && day->local_day() >= said->local_day()) {
    memory.expires_at = text::format_timestamp({day->utc + kDay - said->offset, said->offset});
  }
}

}  // namespace memx::llm
