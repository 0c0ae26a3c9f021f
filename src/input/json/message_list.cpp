// An object around a list of records: a request to OpenAI or Anthropic, a line of training data, or a
// wrapper.

#include "input/json/record_reader.h"
#include "input/markup.h"

namespace memx {
namespace {

class MessageListReader : public RecordReader {
 public:
  MessageListReader(Input& input, NestedReader read_nested)
      : RecordReader(input), read_nested_(std::move(read_nested)) {}

  bool recognises(JsonView record) const override { return !list_key(record).empty(); }

  void read(JsonView record, const RawTurn& base) override {
    const auto key = list_key(record);
    RawTurn own;
    fill_from_keys(record, input_.keys, own);
    RawTurn shared = base;
    shared.conversation = own.conversation.empty() ? own.id : own.conversation;
    shared.list = base.position;
    for (const auto field : {&RawTurn::timestamp, &RawTurn::tenant, &RawTurn::owner}) {
      if (!(own.*field).empty()) shared.*field = own.*field;
    }
    if (own.fault.find(key) != 1)
      shared.fault = own.fault;  // the list is no fault, though its key names a field
    shared = carry(record, std::move(shared));

    if (record["system"]) {
      RawTurn system = shared;
      system.id = system.role = "system";
      system.content = text_of_blocks(record["system"]);
      input_.emit(std::move(system));
    }
    size_t count = 0;
    read_items(record[key], shared, count);
  }

 private:
  std::string_view list_key(JsonView record) const {
    for (const auto& [key, value] : record.members()) {
      if (!value.is_array() || value.first().is_string() || value.first().is_number()) continue;
      const bool surely =
          is_one_of(key, "messages conversations") && !input_.keys.is_mapped(&RawTurn::content);
      if (!surely && !is_one_of(key, "messages conversations conversation turns chats input data")) continue;
      RawTurn own;
      const bool has_text = fill_from_keys(record, input_.keys, own);
      if (!has_text || (surely && value.first() && own.speaker.empty() && own.role.empty())) return key;
    }
    return {};
  }

  void read_items(JsonView list, RawTurn& shared, size_t& count) const {
    for (const JsonView item : list.items()) {
      if (item.is_array()) {
        read_items(item, shared, count);
      } else {
        shared.position = shared.list + '.' + std::to_string(++count);
        read_nested_(item, shared);
      }
    }
  }

  NestedReader read_nested_;
};

}  // namespace

std::unique_ptr<RecordReader> message_list_reader(Input& input, NestedReader read_nested) {
  return std::make_unique<MessageListReader>(input, std::move(read_nested));
}

}  // namespace memx
