// A LangChain message: from messages_to_dict, from dumpd, or the inner object alone.

#include "input/json/record_reader.h"
#include "input/markup.h"
#include "text/unicode.h"

namespace memx {
namespace {

// "human" for both "human" and "HumanMessageChunk".
std::string langchain_type(JsonView record) {
  const auto path = record["lc"] ? record["id"].items() : std::vector<JsonView>();
  std::string type = text::lower((path.empty() ? record["type"] : path.back()).string());
  return type.substr(0, type.find("message"));
}

JsonView langchain_fields(JsonView record) {
  return record["kwargs"].otherwise(record["data"]).otherwise(record);
}

class LangChainReader : public RecordReader {
 public:
  using RecordReader::RecordReader;

  bool recognises(JsonView record) const override {
    if (!record["type"] || record["speaker"] || record["role"]) return false;
    return langchain_fields(record).has("content") &&
           is_one_of(langchain_type(record), "human ai system tool function chat remove");
  }

  void read(JsonView record, const RawTurn& base) override {
    const JsonView fields = langchain_fields(record);
    const std::string type = langchain_type(record);
    RawTurn turn = base;
    fill_from_keys(fields, input_.keys, turn);
    if (type != "chat") turn.role = type == "human" ? "user" : type == "ai" ? "assistant" : type;
    if (turn.speaker.empty()) turn.speaker = fields["name"].text();
    if (type != "remove") input_.emit(std::move(turn));
  }
};

}  // namespace

std::unique_ptr<RecordReader> langchain_reader(Input& input) {
  return std::make_unique<LangChainReader>(input);
}

}  // namespace memx
