#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "record/record.h"

namespace memx::resolve {

// Records in half the size of their JSON, for as long as the process lives. It is no stored format.
class PackedRecords {
 public:
  void add(const Record& record) { packed_.push_back(pack(record)); }
  void replace(uint32_t index, const Record& record) { packed_[index] = pack(record); }
  Record at(uint32_t index) const;
  size_t size() const { return packed_.size(); }

 private:
  std::string pack(const Record& record);

  std::deque<std::string> packed_;
  std::string scratch_;
};

}  // namespace memx::resolve
