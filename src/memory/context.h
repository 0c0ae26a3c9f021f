#pragma once

namespace memx::memory {

// What a conversation's earlier turns leave behind for the later ones. Its size is bounded.
struct Context {};

}  // namespace memx::memory
