// A turn as an object: memx's own, a message of OpenAI's or Anthropic's API, or a document with a "text".

#include "input/json/record_reader.h"

namespace memx {
namespace {

class TurnObjectReader : public RecordReader {
 public:
  using RecordReader::RecordReader;

  bool recognises(JsonView /*record*/) const override { return true; }

  void read(JsonView record, const RawTurn& base) override {
    if (record["type"].is("reasoning function_call function_call_output web_search_call")) return;
    RawTurn turn = base;
    const bool has_text = fill_from_keys(record, input_.keys, turn);
    if (!has_text && turn.fault.empty() && !record["tool_calls"] && !record["function_call"] &&
        !record["refusal"]) {
      turn.fault = R"(no text: expected "content" or "text", or name the key with --field content=KEY)";
    }
    input_.emit(std::move(turn));
  }
};

}  // namespace

std::unique_ptr<RecordReader> turn_object_reader(Input& input) {
  return std::make_unique<TurnObjectReader>(input);
}

}  // namespace memx
