#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "nlp/kernels/matrix.h"
#include "nlp/kernels/packed.h"
#include "nlp/kernels/precision.h"

namespace memx::kernels {

// Lays out `weights` (one row an output, as PyTorch and thinc keep them) for Linear. `bias` may be empty.
std::vector<std::byte> pack_linear(ConstView weights, std::span<const float> bias, Precision precision);

// y = W x + b, on the calling thread. In int8 each row of the input is quantised on its own, and in
// either precision a row's result does not depend on the other rows or on their number.
class Linear {
 public:
  Linear() = default;
  // `packed` must outlive this. It is read fastest when it starts on a cache line, as in a ModelFile.
  explicit Linear(std::span<const std::byte> packed);

  size_t inputs() const { return packed_->inputs; }
  size_t outputs() const { return packed_->outputs; }
  const PackedLinear& packed() const { return *packed_; }

  // Computes `output.columns` outputs from `first_output`, a multiple of kBlockOutputs. The outputs
  // between outputs() and the next such multiple are zero.
  void apply(ConstView input, View output, size_t first_output = 0) const;

 private:
  const PackedLinear* packed_ = nullptr;
};

}  // namespace memx::kernels
