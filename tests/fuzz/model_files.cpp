// The files of a model's folder: a transformer's settings and weights, spaCy's rules, and memx's own format.
#include <xxhash.h>

#include <cstring>
#include <fstream>

#include "base/error.h"
#include "nlp/model_file.h"
#include "nlp/spacy/convert/parts.h"
#include "nlp/transformer/config.h"
#include "nlp/transformer/safetensors.h"
#include "support.h"
#include "targets.h"

namespace memx::fuzz {
namespace {

namespace fs = std::filesystem;

void read_settings(const fs::path& folder) {
  if (transformer::identify_model(folder) == transformer::ModelKind::kTokenClassifier) {
    transformer::read_labels(folder);
  }
}

void read_weights(const fs::path& folder) {
  if (!fs::exists(folder / "model.safetensors")) return;
  const transformer::Safetensors file(folder / "model.safetensors");
  for (const auto& entry : file.tensors()) entry.second.read();
}

// As in convert_model, any exception is a refusal.
void convert_rules(const fs::path& folder) try {
  nlp::ModelFileWriter writer;
  const auto add =
      fs::exists(folder / "tokenizer") ? spacy::convert::add_tokenizer : spacy::convert::add_attribute_ruler;
  add(spacy::convert::Folder(folder), writer);
} catch (const std::exception& cause) {
  throw Error(cause.what());
}

// The checksum and the size are put right, or no damage would get past them.
void read_converted(const fs::path& folder) {
  constexpr size_t kChecksumAt = 8;
  constexpr size_t kCoveredAt = 16;
  constexpr size_t kSizeAt = 40;
  std::ifstream file(folder / "model.memx", std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(file), {});
  const uint64_t size = bytes.size();
  if (size < kSizeAt + sizeof size) return;
  std::memcpy(&bytes[kSizeAt], &size, sizeof size);
  const uint64_t checksum = XXH3_64bits(&bytes[kCoveredAt], size - kCoveredAt);
  std::memcpy(&bytes[kChecksumAt], &checksum, sizeof checksum);
  const nlp::ModelFile model(scratch_file("model.memx", bytes), {"fuzz", 1});
  require(bytes.find(model.text("words")) != std::string::npos, "a section lies in its file");
}

}  // namespace

void fuzz_model_files(std::string_view input) {
  const auto folder =
      scratch_files(input, {"config.json", "modules.json", "1_Pooling/config.json",
                            "sentence_bert_config.json", "encoder_config/config.json", "model.safetensors",
                            "tokenizer", "attribute_ruler/patterns", "model.memx"});
  for (const auto read : {read_settings, read_weights, convert_rules, read_converted}) {
    try {
      read(folder);
    } catch (const Error&) {
      continue;
    }
  }
}

}  // namespace memx::fuzz
