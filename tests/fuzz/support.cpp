#include "support.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "input/encoding.h"
#include "record/json_writer.h"
#include "record/record_reader.h"
#include "text/unicode.h"

namespace memx::fuzz {
namespace {

namespace fs = std::filesystem;

struct Scratch {
  Scratch() {
    std::string name = fs::temp_directory_path() / "memx-fuzz-XXXXXX";
    require(mkdtemp(name.data()) != nullptr, "a scratch folder can be made");
    folder = name;
  }
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  fs::path folder;
  std::vector<fs::path> files;
};

Scratch scratch;

std::string_view slice_of(std::string_view content, uint64_t start, uint64_t end) {
  size_t begin = 0;
  for (uint64_t i = 0; i < start && begin < content.size(); ++i) text::next_code_point(content, begin);
  size_t at = begin;
  for (uint64_t i = start; i < end && at < content.size(); ++i) text::next_code_point(content, at);
  return content.substr(begin, at - begin);
}

}  // namespace

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

std::string_view take_until(std::string_view& input, std::string_view separator) {
  const std::string_view head = input.substr(0, input.find(separator));
  input.remove_prefix(std::min(input.size(), head.size() + separator.size()));
  return head;
}

fs::path scratch_file(std::string_view name, std::string_view bytes) {
  const fs::path& file = scratch.files.emplace_back(scratch.folder / name);
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

void remove_scratch_files() {
  for (const auto& file : scratch.files) fs::remove(file);
  scratch.files.clear();
}

fs::path scratch_files(std::string_view input, std::initializer_list<std::string_view> names) {
  take_until(input, "--- ");
  while (!input.empty()) {
    const auto name = take_until(input, "\n");
    const auto bytes = take_until(input, "\n--- ");
    if (std::ranges::count(names, name) > 0) scratch_file(name, bytes);
  }
  return scratch.folder;
}

Turn user_turn(std::string_view content) {
  return {.conversation = "c",
          .id = "t",
          .speaker = "user",
          .role = Role::kUser,
          .self = "User",
          .content = valid_utf8(content),
          .timestamp = text::parse_timestamp("2025-03-12T10:00:00Z"),
          .tenant = "default",
          .owner = "default"};
}

void check_records(const Extraction& extraction) {
  for (const auto* records : {&extraction.records, &extraction.rejected}) {
    for (const Record& record : *records) {
      std::string line;
      append_json(line, record);
      require(is_utf8(line) && line.find('\n') == std::string::npos, "a record is one line of UTF-8");
      require(parse_record(line).has_value(), "a record reads back");
      for (const Evidence& evidence : record.evidence) {
        require(evidence.text == slice_of(extraction.passage.turn->content, evidence.start, evidence.end),
                "evidence is exactly its slice");
      }
    }
  }
}

}  // namespace memx::fuzz
