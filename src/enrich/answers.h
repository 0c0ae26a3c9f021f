#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/recent_map.h"
#include "enrich/json.h"

namespace memx::enrich {

// What the services have answered, misses included: the latest in memory, and all on disk for 30 days.
// A question is kept only as its digest, so a name that no service knows is written nowhere.
class Answers {
 public:
  explicit Answers(bool use_disk);

  std::optional<Json> find(const Digest& question);
  void keep(const Digest& question, const Json& answer);

 private:
  std::filesystem::path file_of(const Digest& question) const;

  std::filesystem::path folder_;  // empty if there is none
  RecentMap<std::string> recent_;
};

}  // namespace memx::enrich
