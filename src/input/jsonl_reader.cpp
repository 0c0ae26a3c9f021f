#include "input/jsonl_reader.h"

#include <fmt/core.h>

#include <array>
#include <limits>

#include "record/json_lines.h"

namespace memx {
namespace {

// Ids and epoch times come as numbers too.
std::optional<std::string> json_scalar_text(simdjson::dom::element value) {
  if (value.is_string()) return std::string(std::string_view(value));
  if (value.is_int64()) return std::to_string(int64_t(value));
  if (value.is_uint64()) return std::to_string(uint64_t(value));
  if (value.is_double()) return fmt::format("{}", double(value));
  return std::nullopt;
}

RawTurn turn_of_object(simdjson::dom::object object, const TurnKeys& keys) {
  constexpr size_t kUnfilled = std::numeric_limits<size_t>::max();
  RawTurn turn;
  std::array<size_t, TurnKeys::kFieldCount> ranks{};
  ranks.fill(kUnfilled);
  std::array<std::string_view, TurnKeys::kFieldCount> unusable_keys;
  bool has_text = false;

  for (const auto [key, value] : object) {
    if (value.is_null()) continue;
    if (const auto name = keys.kept_as(key)) turn.meta.emplace_back(*name, simdjson::minify(value));
    for (const auto& match : keys.find(key)) {
      if (match.rank > ranks[match.index]) continue;
      auto text = json_scalar_text(value);
      const bool is_content = match.field == &RawTurn::content;
      if (!text || (is_content && !value.is_string())) {
        unusable_keys[match.index] = key;
        continue;
      }
      has_text |= is_content;
      if (text->empty()) continue;
      turn.*match.field = std::move(*text);
      ranks[match.index] = match.rank;
    }
  }

  if (!has_text)
    turn.fault = "no text: expected \"content\" or \"text\", or name the key with --field content=KEY";
  for (size_t index = 0; index < ranks.size(); ++index) {
    if (ranks[index] == kUnfilled && !unusable_keys[index].empty()) {
      turn.fault = fmt::format("\"{}\" is not a string", unusable_keys[index]);
    }
  }
  return turn;
}

class JsonlReader : public TurnReader {
 public:
  std::string_view name() const override { return "jsonl"; }

  bool recognises(ByteStream& /*stream*/) const override { return true; }

  void read(ByteStream& stream, const TurnKeys& keys, const RawTurnHandler& emit) const override {
    JsonLines lines(stream);
    while (const auto object = lines.next()) {
      RawTurn turn = turn_of_object(*object, keys);
      turn.line = stream.line_number();
      emit(std::move(turn));
    }
  }
};

}  // namespace

const TurnReader& jsonl_reader() {
  static const JsonlReader kReader;
  return kReader;
}

}  // namespace memx
