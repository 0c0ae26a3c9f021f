#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "base/byte_stream.h"
#include "input/raw_turn.h"
#include "input/turn_keys.h"

namespace memx {

using RawTurnHandler = std::function<void(RawTurn&&)>;

// One input format. A new one takes a file that defines it and a line in turn_reader.cpp.
class TurnReader {
 public:
  virtual ~TurnReader() = default;

  // As --format spells it.
  virtual std::string_view name() const = 0;

  // May peek, but no further than it must: a pipe's first turn is answered before the second comes.
  virtual bool recognises(ByteStream& stream) const = 0;

  // Reports bad lines and goes on. Throws UnreadableFile where it cannot.
  virtual void read(ByteStream& stream, const TurnKeys& keys, const RawTurnHandler& emit) const = 0;
};

// In the order that they are tried.
std::span<const TurnReader* const> turn_readers();

}  // namespace memx
