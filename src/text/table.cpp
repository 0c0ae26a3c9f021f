#include "text/table.h"

#include "base/embedded.h"
#include "text/strings.h"

namespace memx::text {

std::vector<std::string_view> TableSection::items() const {
  std::vector<std::string_view> all;
  for (const auto row : rows) {
    for (const auto item : split(row, ',')) all.push_back(item);
  }
  return all;
}

std::vector<TableSection> read_table(std::string_view embedded_name) {
  std::vector<TableSection> sections;
  for (const auto line : split(embedded_file(embedded_name), '\n')) {
    if (line.starts_with('#')) continue;
    if (line.starts_with('[') && line.ends_with(']')) {
      sections.push_back({.name = line.substr(1, line.size() - 2)});
    } else {
      if (sections.empty()) sections.emplace_back();
      sections.back().rows.push_back(line);
    }
  }
  return sections;
}

}  // namespace memx::text
