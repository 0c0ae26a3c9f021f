#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "base/digest.h"
#include "record/record.h"

namespace memx::exports {

// Records in the order that they first came, with the mentions of one id joined: extract writes a record for
// each mention.
class Collection {
 public:
  void add(Record&& record);

  // Adds an entity with no evidence for each end of a relation that has no record, as a speaker has none.
  void add_missing_ends();

  const std::deque<Record>& records() const { return records_; }

 private:
  std::deque<Record> records_;
  std::unordered_map<Digest, Record*, DigestHash> by_id_;
  std::unordered_set<Digest, DigestHash> seen_evidence_;
};

}  // namespace memx::exports
