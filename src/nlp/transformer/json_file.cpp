#include "nlp/transformer/json_file.h"

#include <fmt/format.h>

#include <fstream>

#include "base/diagnostics.h"

namespace memx::transformer {

Json parse_json_file(const std::filesystem::path& file) {
  std::ifstream input(file);
  if (!input) throw Error(system_message("cannot read " + file.string()));
  return Json::parse(input);
}

void throw_bad_json(const std::filesystem::path& file, const Json::exception& cause) {
  const std::string_view what = cause.what();  // "[json.exception.KIND] reason"
  throw Error(fmt::format("{} is damaged: {:.200}", file.string(), what.substr(what.find("] ") + 2)));
}

}  // namespace memx::transformer
