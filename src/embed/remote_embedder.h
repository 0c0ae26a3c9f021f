#pragma once

#include <memory>
#include <string>

#include "embed/embedder.h"

namespace memx::embed {

// A model behind OpenAI's embeddings protocol. Secrets are masked before a text is sent. A call that
// finally fails throws Error, since vectors from elsewhere could not be compared with the rest.
std::unique_ptr<Embedder> make_remote_embedder(const std::string& base_url, std::string model);

}  // namespace memx::embed
