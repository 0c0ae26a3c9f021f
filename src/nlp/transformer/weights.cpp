#include "nlp/transformer/weights.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace memx::transformer {
namespace {

bool is_table(const std::string& name) {
  return name.ends_with("embeddings.weight") || name.ends_with("embedding.weight");
}

std::vector<float> read_finite(const Tensor& tensor, const std::string& name,
                               const std::filesystem::path& file) {
  std::vector<float> values = tensor.read();
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    throw Error(fmt::format("{} is damaged: {} holds values that are not numbers", file.string(), name));
  }
  return values;
}

// "dense.weight" has "dense.bias", and "gru.weight_ih_l0" has "gru.bias_ih_l0".
std::string bias_of(std::string weight) {
  constexpr std::string_view kWeight = "weight";
  const size_t at = weight.rfind(kWeight);
  return at == std::string::npos ? "" : weight.replace(at, kWeight.size(), "bias");
}

}  // namespace

void convert_weights(const std::filesystem::path& folder, const std::filesystem::path& file,
                     kernels::Precision precision) {
  constexpr size_t kLongestName = 100;
  const std::filesystem::path source_file = folder / kWeightsFile;
  const Safetensors source(source_file);
  nlp::ModelFileWriter writer;
  for (const auto& [name, tensor] : source.tensors()) {
    if (is_table(name) || tensor.shape.size() > 2 || name.size() > kLongestName) continue;
    const std::vector<float> values = read_finite(tensor, name, source_file);
    if (tensor.shape.size() < 2) {
      writer.add(name, values);
      continue;
    }
    const auto bias = source.tensors().find(bias_of(name));
    if (bias == source.tensors().end() || bias->second.size() != tensor.shape[0]) continue;
    const bool in_encoder = name.find(".layer.") != std::string::npos;
    writer.add(name,
               kernels::pack_linear({values.data(), tensor.shape[0], tensor.shape[1]}, bias->second.read(),
                                    in_encoder ? precision : kernels::Precision::kFloat32));
  }
  writer.write(file, kWeightsFormat);
}

Weights::Weights(const ModelFiles& files)
    : file_(files.folder / kWeightsFile), source_(file_), converted_(files.converted, kWeightsFormat) {}

kernels::Linear Weights::linear(const std::string& layer, size_t inputs, size_t outputs) const {
  const std::string weight = contains(layer) ? layer : layer + ".weight";
  expect(weight, {outputs, inputs});
  expect(bias_of(weight), {outputs});
  return kernels::Linear(converted_.array(weight));
}

kernels::LayerNorm Weights::norm(const std::string& layer, size_t size, float epsilon) const {
  const bool from_tensorflow = contains(layer + ".gamma");
  const std::string gain = layer + (from_tensorflow ? ".gamma" : ".weight");
  const std::string bias = layer + (from_tensorflow ? ".beta" : ".bias");
  expect(gain, {size});
  expect(bias, {size});
  return {converted_.array<float>(gain), converted_.array<float>(bias), epsilon};
}

const Tensor& Weights::table(const std::string& layer, size_t rows, size_t columns) const {
  return expect(layer + ".weight", {rows, columns});
}

Matrix Weights::matrix(const std::string& layer, size_t rows, size_t columns) const {
  const Tensor& tensor = table(layer, rows, columns);
  Matrix matrix(rows, columns);
  tensor.read(0, matrix.values());
  return matrix;
}

std::vector<float> Weights::bias(const std::string& layer, size_t size) const {
  return expect(layer + ".bias", {size}).read();
}

void Weights::refuse(const std::string& reason) const {
  throw Error(fmt::format("{} does not match the model's config: {}", file_.string(), reason));
}

const Tensor& Weights::find(const std::string& tensor) const {
  const auto found = source_.tensors().find(tensor);
  if (found == source_.tensors().end() || found->second.shape.empty()) refuse("it has no " + tensor);
  return found->second;
}

const Tensor& Weights::expect(const std::string& tensor, const std::vector<size_t>& shape) const {
  const Tensor& found = find(tensor);
  if (found.shape != shape) {
    refuse(fmt::format("{} is [{}], not [{}]", tensor, fmt::join(found.shape, ", "), fmt::join(shape, ", ")));
  }
  return found;
}

}  // namespace memx::transformer
