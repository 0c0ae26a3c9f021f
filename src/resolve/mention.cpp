#include "resolve/mention.h"

#include "base/digest.h"

namespace memx::resolve {

std::string distinct_id(std::string_view id, std::string_view distinction) {
  constexpr size_t kDigits = 16;
  if (distinction.empty()) return std::string(id);
  return std::string(id.substr(0, id.find('_') + 1)).append(digest_of({id, distinction}).hex(), 0, kDigits);
}

}  // namespace memx::resolve
