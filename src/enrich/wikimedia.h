#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "enrich/answers.h"
#include "enrich/item.h"
#include "enrich/options.h"
#include "enrich/service.h"

namespace memx::enrich {

// Wikipedia and Wikidata, asked in batches and only for what is not known yet. What a service that is down
// left unanswered is missing from the result.
class Wikimedia {
 public:
  Wikimedia(const Options& options, Answers& answers);

  std::map<std::string, Page> pages(const std::set<std::string>& names);
  std::map<std::string, Item> items(const std::set<std::string>& ids);
  std::optional<std::vector<Hit>> search(const std::string& name);

 private:
  Answers& answers_;
  Pace pace_;  // the sites share one limit
  Service wikipedia_;
  Service wikidata_;
};

}  // namespace memx::enrich
