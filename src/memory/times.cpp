#include "memory/times.h"

#include <fmt/format.h>

#include <charconv>

#include "memory/tables.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace memx::memory {
namespace {

namespace chrono = std::chrono;
using chrono::sys_days;

constexpr int kWeek = 7;
constexpr int kMonth = 30;
constexpr int kYear = 365;

enum class TimeWord : uint8_t { kMonthName, kWeekday, kSeason, kDay, kPartOfDay, kDirection, kUnit, kCount };
constexpr std::array kTimeSections{"month",       "weekday",   "season", "day",
                                   "part of day", "direction", "unit",   "count"};

std::optional<int> leading_number(std::string_view text, std::string_view* rest = nullptr) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || (rest == nullptr && end != text.end())) return std::nullopt;
  if (rest != nullptr) *rest = {end, text.end()};
  return value;
}

const auto& time_words() {
  static const auto words = [] {
    std::unordered_map<std::string_view, std::pair<TimeWord, int>> all;
    for (size_t section = 0; section < kTimeSections.size(); ++section) {
      for (const auto& [word, value] : read_pairs("memory/times.txt", kTimeSections[section])) {
        all[word] = {static_cast<TimeWord>(section), leading_number(value).value_or(0)};
      }
    }
    return all;
  }();
  return words;
}

std::optional<int> value_as(const Word& word, TimeWord kind) {
  const auto found = time_words().find(word.form);
  if (found == time_words().end() || found->second.first != kind || word.is_a("person")) return std::nullopt;
  return found->second.second;
}

std::optional<int> number_between(const Word& word, int low, int high) {
  const auto number = leading_number(word.form);
  return number && *number >= low && *number <= high ? number : std::nullopt;
}

std::optional<int> year_of(const Word& word) {
  return number_between(word, 1800, 2199);
}

std::optional<int> day_of_month(const Word& word) {
  std::string_view suffix;
  const auto day = leading_number(word.form, &suffix);
  const bool ordinal = suffix.empty() || suffix == "st" || suffix == "nd" || suffix == "rd" || suffix == "th";
  return day && ordinal && *day >= 1 && *day <= 31 ? day : std::nullopt;
}

std::string month_and_year(chrono::year_month_day date) {
  static constexpr std::array kNames{"January", "February", "March",     "April",   "May",      "June",
                                     "July",    "August",   "September", "October", "November", "December"};
  return fmt::format("{} {}", kNames.at(unsigned{date.month()} - 1), int{date.year()});
}

// Reads the phrase that starts at one word. Each `read_` gives its last word, or null.
class TimeReader {
 public:
  TimeReader(Tense tense, std::optional<sys_days> today)
      : tense_(tense), known_(today.has_value()), today_(today.value_or(sys_days{})) {}

  std::optional<TimePhrase> read(const Word& first) {
    phrase_ = {.first = &first};
    absolute_ = false;
    for (const auto reader :
         {&TimeReader::read_calendar_date, &TimeReader::read_year, &TimeReader::read_named_day,
          &TimeReader::read_distance, &TimeReader::read_neighbour, &TimeReader::read_weekday}) {
      phrase_.last = (this->*reader)(first);
      if (phrase_.last == nullptr) continue;
      if (!known_ && !absolute_) phrase_ = {.first = phrase_.first, .last = phrase_.last};
      if (absolute_) phrase_.date.clear();
      for (const Word* word = phrase_.first; word <= phrase_.last; ++word) {
        phrase_.when.text.append(word->text).append(word->space_after && word != phrase_.last ? " " : "");
      }
      return phrase_;
    }
    return std::nullopt;
  }

  // "I just moved" and "I moved recently" date a thing to about the month of speaking.
  TimePhrase read_news(const Word& word) {
    phrase_ = {.first = &word, .last = &word};
    if (known_) set_month(calendar().year() / calendar().month());
    phrase_.when.text = word.form;
    phrase_.preposition = word.form == "just" ? "in" : "around";
    return phrase_;
  }

  // "I'm currently reading Dune" is so in the month of speaking, and for some time on either side.
  TimePhrase read_present(const Word& word) {
    read_news(word);
    phrase_.date.clear();
    phrase_.last_day.reset();
    return phrase_;
  }

 private:
  chrono::year_month_day calendar() const { return today_; }

  void set_day(sys_days day) {
    const chrono::year_month_day date = day;
    phrase_.when.value =
        fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
    phrase_.date = fmt::format("{} {}", unsigned{date.day()}, month_and_year(date));
    phrase_.preposition = "on";
    phrase_.last_day = day;
  }

  void set_month(chrono::year_month month) {
    phrase_.when.value = fmt::format("{:04}-{:02}", int{month.year()}, unsigned{month.month()});
    phrase_.date = month_and_year(month / 1);
    phrase_.preposition = "in";
    phrase_.last_day = month / chrono::last;
  }

  void set_year(chrono::year year) {
    phrase_.when.value = phrase_.date = std::to_string(int{year});
    phrase_.preposition = "in";
    phrase_.last_day = year / chrono::December / chrono::last;
  }

  // A week has no ISO prefix of its own, so it is given as part of its month.
  void set_around(sys_days day) {
    const chrono::year_month_day date = day;
    set_month(date.year() / date.month());
    const unsigned number = unsigned{date.day()};
    phrase_.date.insert(0, number <= 10 ? "early " : number <= 20 ? "mid-" : "late ");
    phrase_.last_day = day + chrono::days(kWeek);
  }

  void set_shifted(int count, int unit, bool exact) {
    if (unit == kYear) {
      set_year(calendar().year() + chrono::years(count));
    } else if (unit == kMonth) {
      set_month(calendar().year() / calendar().month() + chrono::months(count));
    } else if (unit == 1 && exact) {
      set_day(today_ + chrono::days(count));
    } else {
      set_around(today_ + chrono::days(count * unit));
    }
  }

  // The year in which a month or a day with no year of its own lies.
  chrono::year year_for(chrono::month month, std::optional<int> day, int direction) const {
    const auto now = std::pair(calendar().month(), day ? static_cast<int>(unsigned{calendar().day()}) : 0);
    const auto then = std::pair(month, day.value_or(0));
    if (direction < 0 ? then >= now : direction == 0 && tense_ == Tense::kPast && then > now) {
      return calendar().year() - chrono::years(1);
    }
    if (direction > 0 ? then <= now : direction == 0 && tense_ != Tense::kPast && then < now) {
      return calendar().year() + chrono::years(1);
    }
    return calendar().year();
  }

  // "14 June 2019", "June 14th, 2019", "the 3rd of May", "April 2018", "in March", "last August".
  const Word* read_calendar_date(const Word& first) {
    const Word* word = first.form == "the" ? &first.at(1) : &first;
    auto day = day_of_month(*word);
    if (!day) word = &first;
    const auto direction = value_as(*word, TimeWord::kDirection);
    if (day || direction) word += word->at(1).form == "of" ? 2 : 1;
    const auto number = value_as(*word, TimeWord::kMonthName);
    if (!number || word->is_verb()) return nullptr;
    if (!day && (day = day_of_month(word->at(1)))) ++word;
    const Word* year_word = word->at(1).form == "," || word->at(1).form == "of" ? &word->at(2) : &word->at(1);
    const auto year = year_of(*year_word);
    if (!day && !year && !direction && first.at(-1).pos != Pos::kAdp) return nullptr;
    if (first.at(-1).form == "every" || (first.at(-1).form == "of" && first.at(-3).form == "every"))
      return nullptr;

    absolute_ = year.has_value();
    const chrono::month month(*number);
    const bool is_start = first.at(-1).form == "since";
    const auto in_year =
        year ? chrono::year(*year) : year_for(month, day, direction.value_or(is_start ? -1 : 0));
    if (!day) {
      set_month(in_year / month);
    } else if (const auto date = in_year / month / *day; date.ok()) {
      set_day(date);
    }
    // "My birthday is 3 May" is so every year.
    if (!year && !direction && !is_start && tense_ == Tense::kPresent && recurs(first))
      phrase_ = {.first = &first};
    return year ? year_word : word;
  }

  static bool recurs(const Word& word) {
    const Word* top = &word;
    while (top->head != nullptr && !top->is_verb()) top = top->head;
    return any_is(top->subtree(), "habit") || any_is(top->subtree(), "yearly");
  }

  // "in 2019", "since 2019", "2019-06-14".
  const Word* read_year(const Word& first) {
    const auto year = year_of(first);
    if (!year || first.entity != nullptr) return nullptr;
    const auto month = number_between(first.at(2), 1, 12);
    const auto day = number_between(first.at(4), 1, 31);
    absolute_ = true;
    if (month && day && first.at(1).form == "-" && (chrono::year(*year) / *month / *day).ok()) {
      set_day(chrono::year(*year) / *month / *day);
      return &first.at(4);
    }
    absolute_ = first.dep == Dep::kPobj && first.at(-1).is("before a year");
    if (absolute_) set_year(chrono::year(*year));
    return absolute_ ? &first : nullptr;
  }

  // "yesterday", "tomorrow morning", "last night", "the day before yesterday", "the other day".
  const Word* read_named_day(const Word& first) {
    if (first.form == "the" && first.at(1).form == "other" && first.at(2).form == "day") {
      set_around(today_ - chrono::days(3));
      return &first.at(2);
    }
    const bool twice = first.form == "the" && first.at(1).form == "day" &&
                       (first.at(2).form == "before" || first.at(2).form == "after");
    const Word& word = twice ? first.at(3) : first;
    const bool has_part = value_as(word.at(1), TimeWord::kPartOfDay).has_value();
    auto days = value_as(word, TimeWord::kDay);
    if (!days && has_part && first.at(-1).form != "the") days = value_as(word, TimeWord::kDirection);
    if (!days) return nullptr;
    set_day(today_ + chrono::days(*days * (twice ? 2 : 1)));
    return has_part ? &word.at(1) : &word;
  }

  // "two weeks ago", "a few years back", "in three days", "for five years now".
  const Word* read_distance(const Word& first) {
    const Word* word = &first;
    if (word->form == "in" || word->form == "for") ++word;
    const bool rough = word->is("roughly");
    if (rough) ++word;
    if (word->form == "a" && value_as(word->at(1), TimeWord::kCount)) ++word;
    auto count = value_as(*word, TimeWord::kCount);
    if (!count) count = number_between(*word, 1, 150);
    if (!count) return nullptr;
    const bool exact = word->pos != Pos::kAdj && word->pos != Pos::kNoun;
    word += word->at(1).form == "of" ? 2 : 1;
    const auto unit = value_as(*word, TimeWord::kUnit);
    if (!unit) return nullptr;

    if (first.form == "for") {
      if (!exact || tense_ != Tense::kPast || !is_still_going(first)) return nullptr;
      set_shifted(-*count, *unit, exact);
      phrase_.date = known_ ? fmt::format("{} (since {})", written(first, *word), phrase_.date) : "";
      phrase_.preposition = {};
      phrase_.last_day.reset();
      return word->at(1).form == "now" ? word + 1 : word;
    }
    const bool ago = word->at(1).form == "ago" || word->at(1).form == "back";
    if (!ago && (first.form != "in" || tense_ == Tense::kPast)) return nullptr;
    set_shifted(ago ? -*count : *count, *unit, exact);
    if (*unit >= kMonth && (rough || !exact)) phrase_.preposition = "around";
    return ago ? word + 1 : word;
  }

  static std::string_view written(const Word& first, const Word& last) {
    return {first.text.begin(), last.text.end()};
  }

  // "I have lived here for a year" reaches the present; "I lived there for a year" does not.
  static bool is_still_going(const Word& preposition) {
    const Word* verb = &preposition;
    while (verb->head != nullptr && !verb->is_verb()) verb = verb->head;
    const Word* auxiliary = verb->first_auxiliary();
    return auxiliary != nullptr && (auxiliary->form == "have" || auxiliary->form == "has");
  }

  // "last week", "this past weekend", "next month", "last summer".
  const Word* read_neighbour(const Word& first) {
    const Word& word =
        first.form == "this" && value_as(first.at(1), TimeWord::kDirection) ? first.at(1) : first;
    const auto direction = value_as(word, TimeWord::kDirection);
    const Word& before = first.at(-1);
    if (!direction || before.pos == Pos::kDet || before.dep == Dep::kPoss) return nullptr;
    const Word& period = word.at(1);
    if (const auto weekday = value_as(period, TimeWord::kWeekday)) {
      set_weekday(*weekday, *direction);
    } else if (period.form == "weekend") {
      set_weekday(6, *direction);
      if (phrase_.last_day) set_around(*phrase_.last_day);
    } else if (const auto unit = value_as(period, TimeWord::kUnit); unit && *unit > 1) {
      set_shifted(*direction, *unit, true);
    } else if (const auto middle = value_as(period, TimeWord::kSeason)) {
      // A season that is under way is neither the last nor the next.
      const auto edge = chrono::month(*middle) - chrono::months(*direction);
      set_year(*direction == 0 ? calendar().year() : year_for(edge, std::nullopt, *direction));
      phrase_.date = fmt::format("{} {}", period.form, phrase_.date);
    } else {
      return nullptr;
    }
    return &period;
  }

  // "on Friday", but not "on Fridays", "every Friday" or "Friday meetings".
  const Word* read_weekday(const Word& first) {
    const auto weekday = value_as(first, TimeWord::kWeekday);
    if (!weekday || first.has(Dep::kDet) || recurs(first)) return nullptr;
    // "Monday to Thursday" and "Monday and Friday" are mostly so every week.
    if (tense_ == Tense::kPresent &&
        (value_as(first.at(2), TimeWord::kWeekday) || value_as(first.at(-2), TimeWord::kWeekday)))
      return nullptr;
    const bool has_part = value_as(first.at(1), TimeWord::kPartOfDay).has_value();
    if (first.dep == Dep::kCompound && (!has_part || first.head->has(Dep::kDet))) return nullptr;
    set_weekday(*weekday, 0);
    return has_part ? &first.at(1) : &first;
  }

  void set_weekday(int number, int direction) {
    const chrono::weekday wanted(number);
    const chrono::weekday now(today_);
    const bool back = direction < 0 || (direction == 0 && tense_ == Tense::kPast);
    auto distance = back ? now - wanted : wanted - now;
    if (distance.count() == 0 && direction != 0) distance = chrono::days(kWeek);
    set_day(back ? today_ - distance : today_ + distance);
  }

  Tense tense_;
  bool known_;
  sys_days today_;
  TimePhrase phrase_;
  bool absolute_ = false;  // it needs no timestamp, and its own words will do
};

bool is_time_anchor(const Word& word) {
  if (word.form.size() == 4 && text::is_ascii_digit(word.form.front())) return true;
  if (!word.is_noun() && word.pos != Pos::kAdv) return false;
  return word.is("recency") || word.is("under way") || time_words().contains(word.form);
}

// "Booked for Friday", "training for a race in May", "promised a raise in April".
bool lies_ahead(const Word& word, const Clause& clause) {
  if (tense_of(clause) != Tense::kPast || word.at(-1).form == "since") return false;
  if (word.at(-1).form == "for" && clause.verb->is("choosing")) return true;
  // "Have been invited" takes no date of the past, so the date is that of what they were invited to.
  const bool is_perfect = clause.finite_verb().lemma == "have" && clause.finite_verb().tag != Tag::kVBD;
  const bool arranges = any_is(clause.words, "arranging");
  if (arranges && (word.at(-1).form == "in" || word.at(-1).form == "on") &&
      (is_perfect || (word.at(-2).is_noun() && word.at(-2).head != clause.verb)))
    return true;
  const Word* purpose = clause.verb->tag == Tag::kVBG ? clause.verb->child(Dep::kPrep) : nullptr;
  if (purpose != nullptr && purpose->form == "for" && purpose->rightmost->at(1).is("time marker") &&
      !clause.has_auxiliary("was") && !clause.has_auxiliary("were"))
    return true;
  for (const Word* part = &word; part != clause.verb && part->head != nullptr; part = part->head) {
    if (part->form == "for" && (clause.verb->tag == Tag::kVBG || part == &word.at(-1))) return true;
    const bool dates_the_promise = part->head == clause.verb && part->dep != Dep::kXcomp &&
                                   part->dep != Dep::kDobj && !clause.verb->has(Dep::kDative) &&
                                   clause.finite_verb().lemma != "have";
    if (part->head->is("looking ahead") && !dates_the_promise) return true;
  }
  return false;
}

}  // namespace

Tense tense_of(const Clause& clause) {
  const Word& finite = clause.finite_verb();
  const Word& verb = *clause.verb;
  if (finite.form == "will" || finite.form == "shall") return Tense::kFuture;
  if (finite.tag == Tag::kVBD || finite.tag == Tag::kVBN) return Tense::kPast;
  if (verb.form == "going" && verb.has(Dep::kXcomp) && verb.at(1).form == "to") return Tense::kFuture;
  const bool perfect =
      finite.lemma == "have" && &finite != &verb && verb.form != "got" && !verb.is("vital") && verb.is_verb();
  return perfect ? Tense::kPast : Tense::kPresent;
}

std::vector<TimePhrase> find_times(const Clause& clause, std::optional<sys_days> today) {
  std::vector<TimePhrase> phrases;
  if (std::none_of(clause.words.begin(), clause.words.end(),
                   [](const Word* word) { return is_time_anchor(*word); })) {
    return phrases;
  }
  TimeReader reader(tense_of(clause), today);
  TimeReader ahead(Tense::kFuture, today);
  for (const Word* word : clause.words) {
    if (word->quoted || (!phrases.empty() && word <= phrases.back().last)) continue;
    if (auto phrase = (lies_ahead(*word, clause) ? ahead : reader).read(*word))
      phrases.push_back(std::move(*phrase));
  }
  const Word* news = clause.verb->find_child([](const Word& child) { return child.is("recency"); });
  const bool happened = tense_of(clause) == Tense::kPast && clause.verb->tag != Tag::kVBG &&
                        !clause.verb->is("desire") && !clause.verb->is("hedge") &&
                        clause.verb->lemma != "be" && !clause.verb->is("liking") && !clause.is_negated();
  if (phrases.empty() && news != nullptr && happened) phrases.push_back(reader.read_news(*news));
  const Word* now = clause.verb->find_child([](const Word& child) { return child.is("under way"); });
  if (phrases.empty() && now != nullptr && clause.verb->tag == Tag::kVBG && !clause.is_negated() &&
      tense_of(clause) != Tense::kFuture && clause.finite_verb().tag != Tag::kVBD)
    phrases.push_back(reader.read_present(*now));
  return phrases;
}

When read_time(std::string_view phrase, bool past, std::optional<sys_days> today) {
  std::string spaced;
  for (const char letter : text::lower(phrase))
    spaced += letter == ',' || letter == '-' ? std::string{' ', letter, ' '} : std::string(1, letter);
  const auto forms = text::split(spaced, ' ');
  // The reader looks about each word, and takes a bare month or year only after a preposition.
  std::vector<Word> words(forms.size() + 2 * size_t{Word::kReach});
  const auto own = std::span(words).subspan(Word::kReach - 1, forms.size() + 1);
  for (size_t index = 0; index < own.size(); ++index) {
    Word& word = own[index];
    word.text = word.form = index == 0 ? "in" : forms[index - 1];
    if (const auto* entry = look_up(word.form)) word.classes = entry->classes;
    word.pos = word.is("before a year") || word.is("time marker") ? Pos::kAdp : Pos::kNum;
    word.dep = Dep::kPobj;
  }
  TimeReader reader(past ? Tense::kPast : Tense::kFuture, today);
  for (const Word& word : own.subspan(1)) {
    if (const auto time = reader.read(word)) return {.text = std::string(phrase), .value = time->when.value};
  }
  return {.text = std::string(phrase)};
}

}  // namespace memx::memory
