#pragma once

#include <string>
#include <vector>

namespace memx::rules {

struct GazetteerEntry {
  std::string name;
  std::string type;
};

// Reads a list of names and their types, parted by tabs, commas, semicolons or bars, with or without a
// header. Further columns are left for other uses. Throws Error, with the line, on what it cannot read.
std::vector<GazetteerEntry> read_gazetteer(const std::string& path);

}  // namespace memx::rules
