#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/recent_map.h"
#include "base/string_map.h"
#include "input/input_settings.h"
#include "input/raw_turn.h"
#include "record/turn.h"

namespace memx {

// Gives the turns of every format the same meaning: who speaks, whose turn it is, and the defaults.
class TurnBuilder {
 public:
  static constexpr size_t kMaxContentBytes = size_t{16} << 20;
  static constexpr size_t kMaxNameBytes = 4096;  // of every other field, since each record repeats them

  explicit TurnBuilder(InputSettings settings);

  // Nothing if the turn is to be skipped. A fault is reported.
  std::optional<Turn> build(RawTurn&& raw, const std::string& file);

 private:
  std::optional<Role> role_named(std::string_view name) const;
  void set_speaker(const RawTurn& raw, Turn& turn) const;
  void inherit_owner(RawTurn& raw);
  std::string fault_of(const RawTurn& raw) const;

  InputSettings settings_;
  StringMap<Role> roles_;
  bool needs_tenant_ = false;
  bool needs_owner_ = false;
  RecentMap<std::string> last_owners_;
};

}  // namespace memx
