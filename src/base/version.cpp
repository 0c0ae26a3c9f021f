#include "base/version.h"

namespace memx {

std::string_view version() {
  return MEMX_VERSION;
}

}  // namespace memx
