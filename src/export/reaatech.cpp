// The Memory objects of @reaatech/agent-memory, one a line.

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "export/collection.h"
#include "export/formats.h"
#include "export/values.h"
#include "text/timestamp.h"

namespace memx::exports {
namespace {

using JsonObject = nlohmann::ordered_json;

std::string_view source_of(const Record& memory) {
  const auto said_by = [&](std::string_view role) {
    return std::ranges::any_of(memory.evidence,
                               [&](const Evidence& words) { return role_of(words) == role; });
  };
  if (memory.evidence.empty() || said_by("user")) return "user_statement";
  return said_by("assistant") ? "agent_inference" : "system_event";
}

JsonObject embeddings_of(const Record& memory) {
  const std::vector<double> vector = added_numbers(memory, "embedding");
  return {
      {"vector", vector}, {"model", added_text(memory, "embedding_model")}, {"dimensions", vector.size()}};
}

// `now` dates a memory with no timestamp: the library lets one decay from the day that it was created.
JsonObject memory_object(const Record& memory, const std::string& now) {
  const auto or_else = [](const std::string& value, const std::string& other) {
    return value.empty() ? other : value;
  };
  const std::string created = or_else(first_said(memory), now);
  const std::string repeated = or_else(last_said(memory), now);
  JsonObject object = {
      {"id", uuid_within(memory, {memory.id})},
      {"tenantId", memory.tenant},
      {"ownerId", memory.owner},
      {"content", memory.content},
      {"type", or_else(memory.type, "fact")},
      {"source", source_of(memory)},
      {"importance", or_else(memory.importance, "medium")},
      {"confidence", memory.confidence},
      {"tags", memory.tags},
      {"lifecycle", memory.valid_until.empty() ? "active" : "archived"},
      {"createdAt", created},
      {"updatedAt", std::max(repeated, first_moment(memory.valid_until))},
      {"lastAccessedAt", repeated},
  };
  if (!memory.category.empty()) object["category"] = memory.category;
  if (const auto end = first_moment(memory.expires_at); !end.empty()) object["expiresAt"] = end;
  for (const auto& id : memory.supersedes) object["supersedes"].push_back(uuid_within(memory, {id}));
  object["embeddings"] = embeddings_of(memory);
  object["version"] = 1;
  object["history"] = JsonObject::array();
  return object;
}

class ReaatechExporter : public Exporter {
 public:
  explicit ReaatechExporter(Output& output) : output_(output) {}

  void add(Record&& record) override {
    if (record.kind == Kind::kMemory) memories_.add(std::move(record));
  }

  void finish() override {
    const std::string now =
        text::format_timestamp({std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())});
    for (const Record& memory : memories_.records()) output_.write(memory_object(memory, now).dump() + '\n');
  }

 private:
  Output& output_;
  Collection memories_;
};

}  // namespace

std::unique_ptr<Exporter> reaatech_exporter(const Options& /*options*/, Output& output) {
  return std::make_unique<ReaatechExporter>(output);
}

}  // namespace memx::exports
