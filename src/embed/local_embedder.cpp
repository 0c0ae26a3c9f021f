#include "embed/local_embedder.h"

#include "models/locate.h"
#include "models/store.h"
#include "nlp/transformer/sentence_encoder.h"

namespace memx::embed {
namespace {

class LocalEmbedder final : public Embedder {
 public:
  LocalEmbedder(std::string name, const transformer::ModelFiles& files)
      : name_(std::move(name)), encoder_(files) {}

  std::string model_name() const override { return name_; }
  bool is_remote() const override { return false; }

  std::vector<Vector> embed(std::span<const std::string_view> texts) const override {
    return encoder_.encode(texts);
  }

 private:
  std::string name_;
  transformer::SentenceEncoder encoder_;
};

}  // namespace

std::unique_ptr<Embedder> make_local_embedder(std::string_view name_or_folder, kernels::Precision precision) {
  const std::filesystem::path folder = models::locate_folder(name_or_folder);
  transformer::read_sentence_config(
      folder);  // refuses another kind of model before its weights are converted
  // A folder goes by its whole path, so that a later search finds the same model from anywhere.
  std::string name = models::is_installed(name_or_folder) ? std::string(name_or_folder)
                                                          : std::filesystem::canonical(folder).string();
  return std::make_unique<LocalEmbedder>(
      std::move(name), transformer::ModelFiles{folder, models::locate_weights(folder, precision)});
}

}  // namespace memx::embed
