// Telegram Desktop's result.json: one chat, or an account with many.

#include "input/json/record_reader.h"

namespace memx {
namespace {

class TelegramReader : public RecordReader {
 public:
  using RecordReader::RecordReader;

  bool recognises(JsonView record) const override {
    if (record["chats"]["list"].is_array() || record["left_chats"]["list"].is_array()) return true;
    const JsonView first = record["messages"].first();
    if (!record["messages"].is_array() || first["role"] || first["content"]) return false;
    return record["id"].is_number() && (record["type"].is_string() || !first || first["date"]);
  }

  bool splits() const override { return true; }

  void read(JsonView record, const RawTurn& base) override {
    read_chat(record, base);
    for (const auto* key : {"chats", "left_chats"}) {
      for (const JsonView chat : record[key]["list"].items()) read_chat(chat, base);
    }
  }

 private:
  void read_chat(JsonView chat, const RawTurn& base) const {
    RawTurn shared = carry(chat, base);
    shared.conversation = chat["id"].text();
    for (const JsonView message : chat["messages"].items()) {
      // What was forwarded is someone else's words.
      if (!message["type"].is("message") || message.has("forwarded_from")) continue;
      RawTurn turn = carry(message, shared);
      turn.id = message["id"].text();
      turn.speaker = message["from"].otherwise(message["from_id"]).text();  // a deleted account has no name
      turn.timestamp = message["date_unixtime"].otherwise(message["date"]).text();
      turn.content = message["text"].string();
      for (const JsonView piece : message["text"].items())
        turn.content += piece["text"].otherwise(piece).string();
      input_.emit(std::move(turn));
    }
  }
};

}  // namespace

std::unique_ptr<RecordReader> telegram_reader(Input& input) {
  return std::make_unique<TelegramReader>(input);
}

}  // namespace memx
