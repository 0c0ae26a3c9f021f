#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace memx::embed {

using Vector = std::vector<float>;

// Turns texts into vectors that lie close when the texts mean much the same. One object serves every thread.
class Embedder {
 public:
  virtual ~Embedder() = default;

  // What goes in a record's `embedding_model`. Only vectors of one model can be compared.
  virtual std::string model_name() const = 0;

  // Whether the texts leave this process.
  virtual bool is_remote() const = 0;

  // One vector for each text, in order.
  virtual std::vector<Vector> embed(std::span<const std::string_view> texts) const = 0;
};

}  // namespace memx::embed
