#pragma once

#include <memory>

#include "embed/embedder.h"
#include "record/record_sink.h"

namespace memx::embed {

// Gives each memory and entity `embedding` and `embedding_model`, in place of any that it had, and passes
// every record on in order. `next` must outlive the sink.
std::unique_ptr<RecordSink> make_embed_sink(std::shared_ptr<const Embedder> embedder, size_t jobs,
                                            RecordSink& next);

}  // namespace memx::embed
