// A file of turns in any format. A last byte from 0x80 up is taken off it, and names the format.
#include <simdjson.h>

#include "base/error.h"
#include "input/turn_reader.h"
#include "input/turn_source.h"
#include "record/json_writer.h"
#include "support.h"
#include "targets.h"

void memx::fuzz::fuzz_readers(std::string_view input) {
  static const auto kFormats = format_names();
  InputSettings settings{.keep = {"url"}};
  if (!input.empty() && static_cast<uint8_t>(input.back()) >= 0x80) {
    const uint8_t choice = input.back();
    settings.format = kFormats[choice % kFormats.size()];
    if (choice >= 0xF0) settings.encoding = "windows-1252";
    input.remove_suffix(1);
  }
  const auto check = [](Turn&& turn) {
    static simdjson::dom::parser parser;
    std::string line;
    append_json(line, turn);
    require(parser.parse(line).error() == simdjson::SUCCESS, "a turn is written as valid JSON");
  };
  try {
    turns_of_files({.paths = {scratch_file("turns", input)}}, settings)(check, nullptr);
  } catch (const Error&) {
    return;
  }
}
