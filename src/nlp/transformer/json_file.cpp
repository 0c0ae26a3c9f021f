#include "nlp/transformer/json_file.h"

#include <fmt/format.h>

#include <fstream>

#include "base/diagnostics.h"

namespace memx::transformer {

Json parse_json_file(const std::filesystem::path& file) {
  std::ifstream input(file);
  if (!input) throw Error(system_message("cannot read " + file.string()));
  // Copying or printing a value recurses.
  return Json::parse(input, [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    constexpr int kMaxDepth = 256;
    if (depth > kMaxDepth) throw Error(fmt::format("{} is damaged: it is nested too deeply", file.string()));
    return true;
  });
}

void throw_bad_json(const std::filesystem::path& file, const Json::exception& cause) {
  const std::string_view what = cause.what();  // "[json.exception.KIND] reason"
  throw Error(fmt::format("{} is damaged: {:.200}", file.string(), what.substr(what.find("] ") + 2)));
}

void throw_not_integer(const Json& value) {
  constexpr int kOutOfRange = 406;  // the library's id for a number that cannot be stored
  const std::string found =
      value.is_number() ? value.dump() : std::string("a value of type ") + value.type_name();
  throw Json::out_of_range::create(kOutOfRange, found + " is not a whole number in range", nullptr);
}

}  // namespace memx::transformer
