#include "text/secret_cues.h"

#include <algorithm>
#include <optional>

#include "text/secret_strays.h"
#include "text/strings.h"
#include "text/table.h"
#include "text/unicode.h"
#include "text/word_classes.h"

namespace memx::text {
namespace {

enum SecretWord : uint16_t {
  kPassword = 1U << 0U,
  kKey = 1U << 1U,
  kNumber = 1U << 2U,
  kQualifier = 1U << 3U,
  kQualified = 1U << 4U,
  kLink = 1U << 5U,
  kFiller = 1U << 6U,
  kPreposition = 1U << 7U,
  kOrdinary = 1U << 8U,
  kCard = 1U << 9U,
  kSignIn = 1U << 10U,
  kLongKey = 1U << 11U,
};

constexpr size_t kLongestValue = 4096;
constexpr int kLongestAside = 6;  // words between a cue and its link
constexpr int kLongestPhrase = 24;
constexpr size_t kShortestStrayPassword = 6;
constexpr size_t kShortestStrayLogin = 8;
constexpr size_t kShortestStrayKey = 16;

uint64_t secret_word(std::string_view word) {
  static const WordClasses kWords("text/secrets.txt",
                                  {"password", "key", "number", "qualifier", "qualified", "link", "filler",
                                   "preposition", "ordinary", "card", "sign-in", "long key"});
  return kWords.of(word);
}

bool is_among(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

bool is_word_byte(char c) {
  return is_ascii_letter(c) || c == '\xC3' || c == '\xB1';  // with ñ
}

bool is_plain_word(std::string_view word) {
  return std::ranges::all_of(word, [](char c) { return is_ascii_letter(c) || c == '\''; }) &&
         (word.size() < 2 || std::ranges::none_of(word.substr(1), is_ascii_upper));
}

bool is_ordinary_talk(std::string_view word) {
  if (const size_t hyphen = word.find('-'); hyphen != std::string_view::npos && word.rfind('-') == hyphen) {
    const auto last = word.substr(hyphen + 1);  // "case-sensitive", "auto-generated"
    return is_plain_word(word.substr(0, hyphen)) && is_ordinary_talk(last);
  }
  if ((secret_word(word.substr(0, word.find('\''))) & kOrdinary) != 0) return true;
  const bool motto = word.starts_with("ilove") || word.starts_with("my") || word.ends_with("fly");
  return is_plain_word(word) && !motto && !starts_upper(word) &&
         (word.ends_with("ed") || word.ends_with("ly") || word.ends_with("ing") || word.ends_with("ble") ||
          word.ends_with("n't"));
}

// A variable, a placeholder, a path or a call says where the secret is, not what it is.
bool is_reference(std::string_view value) {
  const bool variable =
      std::ranges::all_of(value, [](char c) { return is_ascii_upper(c) || c == '_' || c == '$'; });
  return (variable && value.find_first_of("_$") != std::string_view::npos) || value.starts_with("${") ||
         value.starts_with("{{") || value.starts_with('<') || value.starts_with("~/") ||
         value.starts_with('/') || value.starts_with("http") || value.starts_with("os.") ||
         value.starts_with("process.env") || std::ranges::none_of(value, [](char c) {
           return is_ascii_letter(c) || is_ascii_digit(c) || (c & 0x80) != 0;
         });
}

bool looks_made_up(std::string_view value, size_t shortest) {
  const auto digits = std::ranges::count_if(value, is_ascii_digit);
  return value.size() >= shortest && digits > 0 && value.find(' ') == std::string_view::npos &&
         (std::ranges::any_of(value, is_ascii_letter) || value.size() >= 12);
}

// Reads what follows one cue word.
class CueReader {
 public:
  CueReader(std::string_view text, Span cue, uint64_t classes, bool qualified, bool in_name)
      : text_(text), cue_(cue), classes_(classes), qualified_(qualified), in_name_(in_name) {}

  std::optional<Span> secret() const {
    size_t at = cue_.end;
    while (at < text_.size() && at < cue_.end + 2 && is_among(text_[at], "\"'`*]")) ++at;
    const size_t sign = skip_blanks(at);
    if (sign < text_.size() && is_among(text_[sign], ":=")) {
      const bool arrow = sign + 1 < text_.size() && is_among(text_[sign + 1], "=>");
      const bool bold = text_.substr(sign + 1).starts_with("** ");
      return value_at(sign + (bold    ? 3
                              : arrow ? 2
                                      : 1),
                      text_[sign] == '=' ? Join::kAssigned : Join::kLinked);
    }
    if (text_.substr(cue_.end).starts_with("'s ")) return value_at(cue_.end + 2, Join::kLinked);
    if (sign < text_.size() && is_among(text_[sign], ",-(") && (classes_ & kPassword) != 0) {
      return value_at(sign + 1, Join::kBeside);
    }
    if ((classes_ & kPassword) != 0) {
      for (const std::string_view answer : {"? It's ", "? it's ", "? It is ", "? It’s ", " | "}) {
        if (text_.substr(cue_.end).starts_with(answer))
          return value_at(cue_.end + answer.size(), Join::kLinked);
      }
      if (const auto element = element_value()) return element;
    }
    if (sign == at) return std::nullopt;
    if (const auto value = value_at(at, is_option() ? Join::kLinked : Join::kBeside)) return value;
    if (const auto value = after_link(at)) return value;
    return (classes_ & kPassword) != 0 ? used_word_at(at) : std::nullopt;
  }

  // "hunter2 is my password".
  std::optional<Span> secret_before() const {
    if ((classes_ & (kPassword | kNumber)) == 0 || text_.substr(cue_.end).starts_with(" manager"))
      return std::nullopt;
    const size_t from = cue_.begin - std::min<size_t>(cue_.begin, 100);
    const auto words = split(text_.substr(from, cue_.begin - from), ' ');
    for (size_t back = 2; back <= 4 && back < words.size(); ++back) {
      const size_t link = words.size() - back;
      const auto owner = words[link + 1];
      if ((words[link] != "is" && words[link] != "as") || (owner != "my" && owner != "the" && owner != "our"))
        continue;
      const auto value = words[link - 1];
      const auto begin = static_cast<uint32_t>(value.data() - text_.data());
      const bool number = value.size() >= 4 && std::ranges::all_of(value, is_ascii_digit);
      if (number || looks_made_up(value, 6)) return Span{begin, begin + static_cast<uint32_t>(value.size())};
    }
    return std::nullopt;
  }

 private:
  enum class Join : uint8_t { kBeside, kLinked, kAssigned };

  // "--password", whose value is one word.
  bool is_option() const { return text_.substr(0, cue_.begin).ends_with("--"); }

  size_t skip_blanks(size_t at) const {
    const size_t limit = std::min(text_.size(), at + 40);
    while (at < limit && (text_[at] == ' ' || text_[at] == '\t')) ++at;
    return at;
  }

  // Up to the next space, without the sentence's punctuation.
  Span piece_at(size_t at) const {
    at = skip_blanks(at);
    size_t end = at;
    while (end < text_.size() && end - at < kLongestValue && !is_ascii_space(text_[end])) ++end;
    while (end > at && is_among(text_[end - 1], ".,;:?)\"'`")) --end;
    return {static_cast<uint32_t>(at), static_cast<uint32_t>(end)};
  }

  // "<password>swordfish</password>".
  std::optional<Span> element_value() const {
    if (cue_.begin == 0 || text_[cue_.begin - 1] == '/' || !text_.substr(cue_.end).starts_with('>'))
      return std::nullopt;
    const auto rest = text_.substr(cue_.end + 1, 128);
    const size_t size = rest.find("</");
    if (size == std::string_view::npos || size == 0) return std::nullopt;
    return Span{cue_.end + 1, cue_.end + 1 + static_cast<uint32_t>(size)};
  }

  // "I use the password sunshine", "user bob and password tiger".
  std::optional<Span> used_word_at(size_t at) const {
    const Span piece = piece_at(at);
    const auto word = piece.of(text_);
    const auto before = text_.substr(0, cue_.begin);
    const bool introduced = before.ends_with("use the ") || before.ends_with("with the ") ||
                            before.ends_with("with ") || before.ends_with("and ") ||
                            before.ends_with("try the ");
    const bool ends_clause = piece.end == text_.size() || text_[piece.end] != ' ' ||
                             is_ordinary_talk(piece_at(piece.end).of(text_));
    const bool is_secret =
        introduced && ends_clause && word.size() >= 4 && !is_ordinary_talk(word) && !is_reference(word);
    return is_secret ? std::optional(piece) : std::nullopt;
  }

  // "correct horse battery staple" opens like ordinary talk, and goes on like none.
  bool opens_passphrase(Span piece) const {
    for (int i = 0; i < 3; ++i) {
      if (piece.end >= text_.size() || text_[piece.end] != ' ') return false;
      piece = piece_at(piece.end);
      if (piece.size() < 3 || is_ordinary_talk(piece.of(text_))) return false;
    }
    return true;
  }

  std::optional<Span> after_link(size_t at) const {
    bool aside = false;
    for (int i = 0; i <= kLongestAside; ++i) {
      const Span piece = piece_at(at);
      if (piece.size() == 0 || piece.size() > 64) break;
      const uint64_t classes = secret_word(piece.of(text_));
      const bool colon = piece.end < text_.size() && text_[piece.end] == ':';
      at = piece.end + (colon ? 1 : 0);
      if ((classes & kLink) != 0 || (aside && colon)) {
        // After "to" comes a verb as often as a password.
        const bool sure = colon || (piece.of(text_) != "to" && piece.of(text_) != "as") || follows_change();
        if (const auto value = value_at(at, sure ? Join::kLinked : Join::kBeside)) return value;
      } else if (!aside && (classes & (kPreposition | kFiller)) == 0) {
        break;
      }
      aside |= (classes & kPreposition) != 0;
    }
    return std::nullopt;
  }

  bool follows_change() const {
    const size_t from = cue_.begin - std::min<size_t>(cue_.begin, 24);
    const auto before = lower(text_.substr(from, cue_.begin - from));
    return before.find("change") != std::string::npos || before.find("set ") != std::string::npos;
  }

  std::optional<Span> quoted_at(size_t at) const {
    const auto rest = text_.substr(at, kLongestValue);
    for (const auto& [open, close] : {std::pair<std::string_view, std::string_view>{"\"", "\""},
                                      {"'", "'"},
                                      {"`", "`"},
                                      {"“", "”"},
                                      {"‘", "’"}}) {
      if (!rest.starts_with(open)) continue;
      const size_t end = rest.find(close, open.size());
      if (end == std::string_view::npos || rest.substr(0, end).find('\n') != std::string_view::npos) break;
      return Span{static_cast<uint32_t>(at + open.size()), static_cast<uint32_t>(at + end)};
    }
    return std::nullopt;
  }

  // Digits, perhaps in groups.
  std::optional<Span> number_at(Span piece) const {
    size_t end = piece.begin;
    const auto digit_at = [&](size_t i) { return i < text_.size() && is_ascii_digit(text_[i]); };
    while (end - piece.begin < 40 &&
           (digit_at(end) || (end > piece.begin && digit_at(end + 1) && is_among(text_[end], " -"))))
      ++end;
    if (end - piece.begin < 3 || end + 1 < piece.end) return std::nullopt;
    return Span{piece.begin, static_cast<uint32_t>(end)};
  }

  // A passphrase runs to the end of its clause.
  Span with_rest_of_phrase(Span value) const {
    for (int i = 0; i < kLongestPhrase && value.end < text_.size() && text_[value.end] == ' '; ++i) {
      const Span next = piece_at(value.end);
      if (next.size() == 0 || text_[next.begin] == '|' ||
          (is_ascii_lower(text_[next.begin]) && (secret_word(next.of(text_)) & kOrdinary) != 0))
        break;
      value.end = next.end;
    }
    return value;
  }

  std::optional<Span> value_at(size_t at, Join join) const {
    if (at > 0 && at < text_.size() && text_[at - 1] == ':' && text_[at] == '\n') ++at;
    Span piece = piece_at(at);
    for (int i = 0; i < 2 && join == Join::kLinked && (secret_word(piece.of(text_)) & kFiller) != 0; ++i) {
      piece = piece_at(piece.end);
    }
    const auto quoted = quoted_at(piece.begin);
    if (quoted) piece = *quoted;
    if (!quoted && cue_.begin > 0 &&
        join == Join::kAssigned) {  // one parameter of a URL or connection string
      const auto value = piece.of(text_);
      const size_t next = value.find_first_of("&;");
      if (next != std::string_view::npos && value.find('=', next) != std::string_view::npos)
        piece.end = piece.begin + next;
    }
    const auto value = piece.of(text_);
    if (value.empty() || is_reference(value)) return std::nullopt;
    if ((classes_ & kCard) != 0) {
      const auto number = number_at(piece);
      return number && std::ranges::count_if(number->of(text_), is_ascii_digit) >= 13 ? number : std::nullopt;
    }
    if ((classes_ & (kNumber | kQualified)) != 0 && (classes_ & kPassword) == 0) {
      if (const auto number = number_at(piece)) return number;
      return join != Join::kBeside && looks_made_up(value, 6) ? std::optional(piece) : std::nullopt;
    }
    return if_secret(piece, join, quoted.has_value());
  }

  std::optional<Span> if_secret(Span piece, Join join, bool quoted) const {
    const auto value = piece.of(text_);
    const auto keep = [&](bool secret) { return secret ? std::optional(piece) : std::nullopt; };
    if ((classes_ & kPassword) == 0) {
      if (join == Join::kBeside) return keep(looks_made_up(value, qualified_ ? 8 : 16));
      const bool named = qualified_ || in_name_;
      if (looks_made_up(value, named ? 6 : 10)) return piece;
      const bool joined = value.size() >= 16 && value.find_first_of(" (") == std::string_view::npos;
      return keep(named ? (join == Join::kAssigned || quoted || joined) && value.size() >= 6 &&
                              !is_ordinary_talk(value)
                        : joined && std::ranges::count(value, '-') != 1 && !is_plain_word(value));
    }
    if (join == Join::kBeside)
      return keep(quoted ? value.find(' ') == std::string_view::npos : looks_made_up(value, 6));
    if (quoted || join == Join::kAssigned) return piece;
    if (is_ordinary_talk(value))
      return opens_passphrase(piece) && value.size() > 3 ? std::optional(with_rest_of_phrase(piece))
                                                         : std::nullopt;
    const bool count = value.size() <= 2 && is_ascii_digit(value[0]);  // "is 12 characters long"
    const auto unit = piece_at(piece.end).of(text_);
    if (count && !starts_upper(unit) && is_ordinary_talk(unit)) return std::nullopt;
    return (count || is_plain_word(value)) && !is_option() ? with_rest_of_phrase(piece) : piece;
  }

  std::string_view text_;
  Span cue_;
  uint64_t classes_;
  bool qualified_;  // "API key"
  bool in_name_;    // "STRIPE_KEY"
};

// "the code to my safe".
bool is_qualified_after(std::string_view rest) {
  if (!rest.starts_with(" to ") && !rest.starts_with(" for ")) return false;
  const auto words = split(rest.substr(0, 32), ' ');
  return words.size() > 2 && (secret_word(words[2]) & kQualifier) != 0;
}

void find_secrets_by_foreign_cue(std::string_view text, std::vector<Span>& found) {
  static const auto kCues = [] {
    const auto table = read_table("text/secrets.txt");
    return std::ranges::find(table, "password in other scripts", &TableSection::name)->items();
  }();
  if (is_ascii(text)) return;
  for (const auto cue : kCues) {
    for (size_t at = text.find(cue); at != std::string_view::npos; at = text.find(cue, at + 1)) {
      find_strays_near(text, {static_cast<uint32_t>(at), static_cast<uint32_t>(at + cue.size())},
                       kShortestStrayPassword, found);
    }
  }
}

void find_secrets_by_english_cue(std::string_view text, std::vector<Span>& found) {
  uint64_t previous = 0;
  for (size_t at = 0; at < text.size();) {
    if (!is_word_byte(text[at])) {
      ++at;
      continue;
    }
    // A word, or one hump of a camel-case name.
    const size_t begin = at++;
    while (at < text.size() && is_word_byte(text[at]) &&
           !(is_ascii_upper(text[at]) && is_ascii_lower(text[at - 1])))
      ++at;
    const auto word = text.substr(begin, at - begin);
    uint64_t classes = secret_word(word);
    const bool link_code =
        word == "code" && begin > 0 && is_among(text[begin - 1], "?&");  // a reset or sign-in link
    const bool qualified = (previous & kQualifier) != 0 || link_code;
    previous = classes;
    if ((word == "log" || word == "sign") && text.substr(at).starts_with(" in")) classes |= kSignIn;
    if (!qualified && (classes & kQualified) != 0 && !is_qualified_after(text.substr(at)))
      classes &= ~uint64_t{kQualified};
    if ((classes & (kPassword | kKey | kNumber | kQualified | kCard | kSignIn | kLongKey)) == 0) continue;
    const Span cue{static_cast<uint32_t>(begin), static_cast<uint32_t>(at)};
    if ((classes & kPassword) != 0) {
      find_strays_near(text, cue, kShortestStrayPassword, found);
    } else if ((classes & kSignIn) != 0) {
      find_strays_near(text, cue, kShortestStrayLogin, found);
    } else if ((classes & kLongKey) != 0) {
      find_strays_near(text, cue, kShortestStrayKey, found);
    }
    if ((classes & (kPassword | kKey | kNumber | kQualified | kCard)) == 0) continue;
    if (qualified && word == "phrase") classes |= kPassword;
    const bool in_name = begin > 0 && (text[begin - 1] == '_' || is_ascii_letter(text[begin - 1]));
    const CueReader reader(text, cue, classes, qualified, in_name);
    if (const auto secret = reader.secret()) {
      found.push_back(*secret);
      at = std::max<size_t>(at, secret->end);
    } else if (const auto earlier = reader.secret_before()) {
      found.push_back(*earlier);
    }
  }
}

}  // namespace

void find_secrets_by_cue(std::string_view text, std::vector<Span>& found) {
  find_secrets_by_english_cue(text, found);
  find_secrets_by_foreign_cue(text, found);
}

}  // namespace memx::text
