#include "input/turn_reader.h"

#include <array>

#include "input/jsonl_reader.h"

namespace memx {

std::span<const TurnReader* const> turn_readers() {
  static const std::array kReaders = {
      &jsonl_reader(),
  };
  return kReaders;
}

}  // namespace memx
