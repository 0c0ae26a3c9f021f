#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "record/record.h"
#include "resolve/choice.h"
#include "resolve/holdings.h"
#include "resolve/kin.h"
#include "resolve/options.h"
#include "text/timestamp.h"

namespace memx::resolve {

// What a memory or relation says, reduced to what is compared. A key of 0 is none.
struct Statement {
  uint32_t mention = 0;
  std::string id;  // for a spell that it opens

  std::optional<text::Timestamp> time;
  std::optional<text::Timestamp> long_ago;  // when it happened, if that was over a year before it was said
  uint64_t turn = 0;
  uint64_t start = 0;
  std::string opening;  // of the evidence

  // Of the latest evidence, in a record that was resolved before.
  std::optional<text::Timestamp> last_time;
  uint64_t last_turn = 0;

  uint64_t saying = 0;     // equal for rewordings
  uint64_t topic = 0;      // equal for a claim and its reversal too
  uint64_t object = 0;     // whose claim it is, and about what
  uint64_t verb = 0;       // without whose it is
  uint64_t exchange = 0;   // whose, the verb and the conversation: what a correction can reach
  uint64_t specifics = 0;  // what two wordings must share for their embeddings to join them
  uint64_t frame = 0;      // equal for "has two kids" and "has three kids"
  uint64_t ruled_out = 0;  // an `object`, said with `ruled_out_verb`
  uint64_t ruled_out_verb = 0;
  std::vector<Holding> holdings;
  std::vector<Kin> kin;
  Choice choice;

  bool is_relation = false;
  bool positive = true;
  bool is_event = false;  // so it stays true
  bool is_taste = false;
  bool ends = false;         // "stopped smoking"
  bool adds = false;         // "I also work at"
  bool changes = false;      // "I live in Berlin now"
  bool corrects = false;     // the last thing said with its verb
  bool fills_frame = false;  // in place of what was there
  bool closed = false;       // by an earlier run

  // Statements that share none cannot affect each other directly.
  std::vector<uint64_t> keys() const;
};

// The claim has been pointed at its entities.
Statement read_statement(const Record& claim, Scope scope);

}  // namespace memx::resolve
