#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>

namespace memx::kernels {

constexpr size_t kCacheLine = 64;

constexpr size_t round_up(size_t value, size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

// A row-major matrix in someone else's memory. Rows start `stride` values apart.
template <typename Value>
struct BasicView {
  Value* data = nullptr;
  size_t rows = 0;
  size_t columns = 0;
  size_t stride = columns;

  Value* operator[](size_t row) const { return data + row * stride; }
  std::span<Value> row(size_t index) const { return {(*this)[index], columns}; }
  BasicView slice_rows(size_t first, size_t count) const { return {(*this)[first], count, columns, stride}; }
  BasicView slice_columns(size_t first, size_t count) const { return {data + first, rows, count, stride}; }
  // NOLINTNEXTLINE(google-explicit-constructor)
  operator BasicView<const Value>() const { return {data, rows, columns, stride}; }
};

using View = BasicView<float>;
using ConstView = BasicView<const float>;

// Scratch memory that starts on a cache line and only ever grows.
template <typename Value>
class Buffer {
 public:
  // The values are unspecified, and lost when the buffer grows.
  Value* reserve(size_t size) {
    if (size > capacity_) {
      data_.reset(static_cast<Value*>(::operator new (size * sizeof(Value), std::align_val_t{kCacheLine})));
      capacity_ = size;
    }
    return data_.get();
  }
  BasicView<Value> matrix(size_t rows, size_t columns) { return {reserve(rows * columns), rows, columns}; }

 private:
  struct Free {
    void operator()(Value* data) const { ::operator delete (data, std::align_val_t{kCacheLine}); }
  };
  std::unique_ptr<Value, Free> data_;
  size_t capacity_ = 0;
};

}  // namespace memx::kernels
