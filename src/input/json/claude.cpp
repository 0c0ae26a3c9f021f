// A conversation of Claude.ai's export.

#include "input/json/branch.h"
#include "input/json/record_reader.h"
#include "text/timestamp.h"

namespace memx {
namespace {

class ClaudeReader : public RecordReader {
 public:
  using RecordReader::RecordReader;

  bool recognises(JsonView record) const override { return record["chat_messages"].is_array(); }

  void read(JsonView record, const RawTurn& base) override {
    RawTurn shared = carry(record, base);
    shared.conversation = record["uuid"].text();
    shared.list = base.position;
    for (size_t count = 0; const JsonView message : shown_messages(record)) {
      RawTurn turn = carry(message, shared);
      turn.position = std::to_string(++count);
      turn.id = message["uuid"].text();
      turn.role = message["sender"].is("human") ? "user" : message["sender"].text();
      turn.timestamp = message["created_at"].text();
      // The flat text mixes in thinking and placeholders.
      turn.content = message["content"].first() ? text_of_blocks(message["content"]) : message["text"].text();
      input_.emit(std::move(turn));
    }
  }

 private:
  static std::vector<JsonView> shown_messages(JsonView record) {
    constexpr std::string_view kRoot = "00000000-0000-4000-8000-000000000000";
    auto messages = record["chat_messages"].items();
    std::vector<TreeNode> nodes;
    bool linked = false;
    for (const JsonView message : messages) {
      const auto time = text::parse_timestamp(message["created_at"].string());
      auto parent = message["parent_message_uuid"].string();
      linked |= !parent.empty() && parent != kRoot;
      // Messages from before the export had parents follow one another.
      if (parent.empty() && !nodes.empty()) parent = nodes.back().id;
      nodes.push_back({message["uuid"].string(), parent,
                       time ? static_cast<double>(time->utc.time_since_epoch().count()) : 0, message});
    }
    if (!linked) return messages;
    messages.clear();
    for (const TreeNode* node : shown_branch(nodes, record["current_leaf_message_uuid"].string())) {
      messages.push_back(node->message);
    }
    return messages;
  }
};

}  // namespace

std::unique_ptr<RecordReader> claude_reader(Input& input) {
  return std::make_unique<ClaudeReader>(input);
}

}  // namespace memx
