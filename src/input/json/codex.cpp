// A line of a Codex CLI rollout.

#include <algorithm>
#include <array>
#include <utility>

#include "input/json/record_reader.h"
#include "text/strings.h"

namespace memx {
namespace {

constexpr auto kCodexInjections = std::to_array<std::string_view>(
    {"# AGENTS.md instructions", "<environment_context>", "<user_instructions>", "<skill>", "<turn_aborted>",
     "<user_shell_command>", "<subagent_notification>", "<image", "</image>"});

std::string codex_words(JsonView content, bool of_user) {
  constexpr std::string_view kRequest = "## My request for Codex:";
  std::string words(content.string());
  for (const JsonView part : content.items()) {
    const auto text = text::trim(part["text"].string());
    const bool injected =
        of_user && std::ranges::any_of(kCodexInjections, [&](auto start) { return text.starts_with(start); });
    if (!injected && part["type"].is("text input_text output_text")) words.append(text).append("\n");
  }
  if (const size_t at = words.find(kRequest); of_user && at != std::string::npos)
    words.erase(0, at + kRequest.size());
  return std::string(text::trim(words));
}

// Each turn is stored twice: as an event that the user saw, and as an item that the model saw. The events
// are cleaner, so the items serve only where there are none.
class CodexReader : public RecordReader {
 public:
  using RecordReader::RecordReader;

  bool recognises(JsonView line) const override {
    return line.has("payload") && line["type"].is_string() &&
           (seen_any_ || line["type"].is("session_meta event_msg response_item turn_context compacted"));
  }

  void read(JsonView line, const RawTurn& base) override {
    seen_any_ = true;
    const JsonView payload = line["payload"];
    const JsonView type = payload["type"];
    if (line["type"].is("session_meta")) {
      open_session(payload);
    } else if (line["type"].is("response_item")) {
      if (type.is("message") && payload["role"].is("user assistant")) {
        hold(items_, line, base, payload["role"].is("user"), payload["content"], payload["id"]);
      }
    } else if (line["type"].is("event_msg")) {
      const JsonView item = payload["item"];
      if (type.is("user_message agent_message")) {
        hold(events_, line, base, type.is("user_message"), payload["message"], {});
      } else if (type.is("item_completed") && item["type"].is("UserMessage AgentMessage")) {
        hold(events_, line, base, item["type"].is("UserMessage"), item["content"], item["id"]);
      } else if (type.is("thread_rolled_back")) {
        for (auto* turns : {&events_, &items_}) roll_back(*turns, payload["num_turns"].number());
      }
    }
    if (held_bytes_ > kMaxHeldLogBytes) finish();
  }

  void finish() override {
    for (auto& turn : events_.empty() ? items_ : events_) input_.emit(std::move(turn));
    events_.clear();
    items_.clear();
    held_bytes_ = 0;
  }

 private:
  void open_session(JsonView meta) {
    // A fork replays its parent's history, with the parent's head.
    const bool replayed = !parent_.empty() && meta["id"].text() == parent_;
    const JsonView subagent = meta["source"]["subagent"];
    parent_ = meta["forked_from_id"].otherwise(subagent["thread_spawn"]["parent_thread_id"]).text();
    if (replayed) return;
    finish();
    session_ = meta["id"].text();
    is_subagent_ = static_cast<bool>(subagent);  // whose "user" is another agent
  }

  void hold(std::vector<RawTurn>& turns, JsonView line, const RawTurn& base, bool of_user, JsonView content,
            JsonView id) {
    RawTurn turn = carry(line, base);
    turn.conversation = session_;
    turn.id = id.text();
    turn.role = of_user ? "user" : "assistant";
    turn.timestamp = line["timestamp"].text();
    turn.content = codex_words(content, of_user);
    // An event with no words, such as a pasted image, still counts in a rollback.
    if (is_subagent_ || (turn.content.empty() && &turns == &items_)) return;
    // Some versions write both kinds of event, of which one has an id.
    if (!turns.empty() && turns.back().content == turn.content && turns.back().role == turn.role &&
        turns.back().id.empty() != turn.id.empty()) {
      return;
    }
    held_bytes_ += turn.bytes();
    turns.push_back(std::move(turn));
  }

  static void roll_back(std::vector<RawTurn>& turns, double user_turns) {
    for (; user_turns > 0 && !turns.empty(); turns.pop_back()) {
      if (turns.back().role == "user") --user_turns;
    }
  }

  bool seen_any_ = false;
  bool is_subagent_ = false;
  std::string session_;
  std::string parent_;
  std::vector<RawTurn> events_;
  std::vector<RawTurn> items_;
  size_t held_bytes_ = 0;
};

}  // namespace

std::unique_ptr<RecordReader> codex_reader(Input& input) {
  return std::make_unique<CodexReader>(input);
}

}  // namespace memx
