#include "record/record_reader.h"

#include <algorithm>
#include <cstddef>

#include "base/diagnostics.h"
#include "record/fields.h"
#include "record/json_lines.h"

namespace memx {
namespace {

// Reads JSON into a record's fields, and remembers the first key whose value has the wrong type.
class RecordParser {
 public:
  // What is wrong with the object, if anything.
  std::string parse(simdjson::dom::object object, Record& record) {
    std::string_view kind;
    if (object["kind"].get(kind) != simdjson::SUCCESS) {
      return "not a record: it has no \"kind\"; `memx FILE` makes records of turns";
    }
    record.kind =
        static_cast<Kind>(std::find(kKindNames.begin(), kKindNames.end(), kind) - kKindNames.begin());
    for (const auto [key, value] : object) {
      if (record.kind == Kind::kOther) {
        record.unknown.emplace_back(key, simdjson::minify(value));
      } else if (key != "kind") {
        read_member(key, value, record, kRecordFields, record.unknown);
      }
    }
    return bad_key_.empty() ? "" : "\"" + std::string(bad_key_) + "\" has the wrong type";
  }

 private:
  using Element = simdjson::dom::element;

  template <typename Owner, typename Fields>
  void read_member(std::string_view key, Element value, Owner& owner, const Fields& fields,
                   RawMembers& unknown) {
    const auto field =
        std::find_if(fields.begin(), fields.end(), [&](const auto& f) { return f.key == key; });
    if (field == fields.end()) {
      unknown.emplace_back(key, simdjson::minify(value));
    } else if (!value.is_null()) {
      const bool fits = std::visit([&](auto member) { return read(value, owner.*member); }, field->member);
      if (!fits && bad_key_.empty()) bad_key_ = field->key;
    }
  }

  template <typename Owner, typename Fields>
  bool read_object(Element value, Owner& owner, const Fields& fields, RawMembers& unknown) {
    if (!value.is_object()) return false;
    for (const auto member : simdjson::dom::object(value)) {
      read_member(member.key, member.value, owner, fields, unknown);
    }
    return true;
  }

  static bool read(Element value, uint64_t& number) { return value.get(number) == simdjson::SUCCESS; }
  static bool read(Element value, double& number) { return value.get(number) == simdjson::SUCCESS; }

  static bool read(Element value, std::string& text) {
    if (value.is_string()) text = std::string_view(value);
    return value.is_string();
  }

  static bool read(Element value, RawMembers& members) {
    if (!value.is_object()) return false;
    for (const auto member : simdjson::dom::object(value)) {
      members.emplace_back(member.key, simdjson::minify(member.value));
    }
    return true;
  }

  bool read(Element value, When& when) { return read_object(value, when, kWhenFields, when.unknown); }

  bool read(Element value, Evidence& evidence) {
    return read_object(value, evidence, kEvidenceFields, evidence.unknown);
  }

  template <typename Item>
  bool read(Element value, std::vector<Item>& items) {
    if (!value.is_array()) return false;
    for (const Element item : simdjson::dom::array(value)) {
      if (!read(item, items.emplace_back())) return false;
    }
    return true;
  }

  std::string_view bad_key_;
};

}  // namespace

void read_records(const FileList& files, RecordSink& sink) {
  read_records(files, sink, [&] {
    sink.flush();
    return true;
  });
}

void read_records(const FileList& files, RecordSink& sink, const IdleHandler& on_idle) {
  read_files(files, on_idle, [&](ByteStream& stream) {
    if (stream.peek().starts_with("SQLite format 3"))
      throw UnreadableFile("a database, not records; `memx search DB` writes the records of a store");
    JsonLines lines(stream);
    while (const auto object = lines.next()) {
      Record record;
      if (const auto fault = RecordParser().parse(*object, record); fault.empty()) {
        sink.write(std::move(record));
      } else {
        report(stream.name(), stream.line_number(), fault);
      }
    }
  });
}

std::optional<Record> parse_record(std::string_view json) {
  thread_local simdjson::dom::parser parser;
  simdjson::dom::object object;
  if (parser.parse(json.data(), json.size()).get(object) != simdjson::SUCCESS) return std::nullopt;
  Record record;
  if (!RecordParser().parse(object, record).empty()) return std::nullopt;
  return record;
}

}  // namespace memx
