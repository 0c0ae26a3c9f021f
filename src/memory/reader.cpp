#include "memory/reader.h"

namespace memx::memory {

Claims read_claims(const Passage& /*passage*/, Context& /*context*/, const spacy::Model& /*model*/) {
  return {};
}

}  // namespace memx::memory
