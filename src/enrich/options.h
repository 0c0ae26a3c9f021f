#pragma once

#include <string>

namespace memx::enrich {

struct Options {
  std::string wikipedia_url;  // the site, without /w/api.php
  std::string wikidata_url;
  std::string geocoder_url;  // empty for none
  std::string contact;       // the operator's, for the User-Agent; may be empty
  bool use_cache = true;
  bool keeps_context = true;  // false drops the `before` and `after` of evidence once they are read
};

}  // namespace memx::enrich
