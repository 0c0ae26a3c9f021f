#pragma once

#include <string>
#include <vector>

namespace memx::rules {

struct GazetteerEntry {
  std::string name;
  std::string type;
  std::string same_as;  // the name that resolve gives the thing; may be empty
};

// Reads a list of names and their types, parted by tabs, commas, semicolons or bars, with or without a
// header. A third column, or one headed "same as", is read too. Throws Error, with the line, on what it
// cannot read.
std::vector<GazetteerEntry> read_gazetteer(const std::string& path);

}  // namespace memx::rules
