#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "enrich/answers.h"
#include "enrich/item.h"
#include "enrich/options.h"
#include "enrich/service.h"

namespace memx::enrich {

// A Nominatim server.
class Geocoder {
 public:
  // The licence of its data asks for this beside what is taken from it.
  static constexpr std::string_view kAttribution = "Coordinates © OpenStreetMap contributors, ODbL 1.0";

  struct Answer {
    bool is_down = false;
    std::optional<Coordinates> coordinates;
  };

  Geocoder(const Options& options, Answers& answers);

  Answer find(const std::string& place);

 private:
  Answers& answers_;
  Pace pace_;
  Service service_;
};

}  // namespace memx::enrich
