#pragma once

#include "base/digest.h"
#include "record/turn.h"

namespace memx {

// Two tenants or owners may use one name for their conversations, and must not share its context.
inline Digest conversation_key(const Turn& turn) {
  return digest_of({turn.tenant, turn.owner, turn.conversation});
}

}  // namespace memx
