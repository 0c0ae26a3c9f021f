// A line of records, as the later filters read it.
#include "record/json_writer.h"
#include "record/record_reader.h"
#include "support.h"
#include "targets.h"

void memx::fuzz::fuzz_records(std::string_view input) {
  const auto record = parse_record(input);
  if (!record) return;
  std::string line;
  append_json(line, *record);
  const auto again = parse_record(line);
  require(again.has_value(), "a record that was read reads back");
  std::string second_line;
  append_json(second_line, *again);
  require(line == second_line, "a second filter changes nothing");
}
