#include "cli/embed_options.h"

#include "cli/compute_options.h"
#include "embed/embed_sink.h"
#include "embed/local_embedder.h"
#include "models/locate.h"

namespace memx::cli {

OptionGroup embed_options() {
  return {"Embeddings",
          {
              {.name = "embed-model",
               .takes = Takes::kFile,
               .value = "MODEL",
               .help = "Embed with this sentence-transformers model: an installed name, or a folder.",
               .preset = models::kDefaultEmbed},
          }};
}

std::unique_ptr<embed::Embedder> make_embedder(const Settings& settings, kernels::Precision precision) {
  return embed::make_local_embedder(settings.text("embed-model"), precision);
}

std::unique_ptr<RecordSink> make_embed_filter(const Settings& settings, RecordSink& next) {
  return embed::make_embed_sink(make_embedder(settings, precision_of(settings, kernels::Precision::kInt8)),
                                jobs_of(settings), next);
}

}  // namespace memx::cli
