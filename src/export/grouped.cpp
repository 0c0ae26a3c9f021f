// Entities' names under the plurals of their types.

#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>

#include "base/digest.h"
#include "export/formats.h"
#include "record/json_writer.h"
#include "text/strings.h"
#include "text/table.h"

namespace memx::exports {
namespace {

std::string plural_of(const std::string& type) {
  static const auto kTable = text::read_table("export/plurals.txt");
  const size_t last_word = type.find_last_of("_ -") + 1;
  for (const auto row : kTable.front().rows) {
    const auto forms = text::split(row, ',');
    if (forms[0] == type.substr(last_word)) return type.substr(0, last_word).append(forms[1]);
  }
  for (const char* ending : {"ss", "us", "x", "z", "ch", "sh"}) {
    if (type.ends_with(ending)) return type + "es";
  }
  if (type.ends_with('s')) return type;
  if (type.size() > 1 && type.back() == 'y' &&
      type.find_first_of("aeiou", type.size() - 2) == std::string::npos) {
    return type.substr(0, type.size() - 1) + "ies";
  }
  return type + 's';
}

struct CountedName {
  std::string name;
  uint64_t mentions = 0;
};

struct NameList {
  std::string plural;
  std::vector<CountedName> names;  // in the order of their first mention
};

struct Group {
  RawMembers heading;  // whose names they are, and from where
  std::vector<NameList> lists = {{"people"}, {"organizations"}, {"locations"}};
};

// The most mentioned, in their order.
std::vector<const CountedName*> chosen_names(const NameList& list, uint64_t limit) {
  std::vector<size_t> places(list.names.size());
  std::iota(places.begin(), places.end(), 0);
  if (limit > 0 && places.size() > limit) {
    std::ranges::stable_sort(places, std::greater(), [&](size_t at) { return list.names[at].mentions; });
    places.resize(limit);
    std::ranges::sort(places);
  }
  std::vector<const CountedName*> chosen;
  for (const size_t at : places) chosen.push_back(&list.names[at]);
  return chosen;
}

class GroupedExporter : public Exporter {
 public:
  GroupedExporter(const Options& options, Output& output)
      : per_(options.per), limit_(options.limit), output_(output) {}

  void add(Record&& record) override {
    if (per_ == Per::kAll || per_ == Per::kOwner) {
      add_to_group(record, {}, std::max<uint64_t>(record.mentions, 1));
    } else {
      for (const Evidence& evidence : record.evidence) add_to_group(record, evidence, 1);
    }
  }

  void finish() override {
    if (groups_.empty() && per_ == Per::kAll) groups_.emplace_back();
    for (const Group& group : groups_) write_group(group);
  }

 private:
  RawMembers heading_of(const Record& record, const Evidence& evidence) const {
    RawMembers heading;
    const auto put = [&](const char* key, const std::string& value) {
      append_json_string(heading.emplace_back(key, "").second, value);
    };
    if (record.tenant != "default") put("tenant", record.tenant);
    if (per_ == Per::kOwner || (per_ > Per::kOwner && record.owner != "default")) put("owner", record.owner);
    if (per_ >= Per::kConversation) put("conversation", evidence.conversation);
    if (per_ == Per::kTurn) put("turn", evidence.turn);
    return heading;
  }

  void add_to_group(const Record& record, const Evidence& evidence, uint64_t mentions) {
    RawMembers heading = heading_of(record, evidence);
    std::string key;
    append_json(key, heading);
    const auto [place, is_new] = group_places_.try_emplace(digest_of({key}), groups_.size());
    if (is_new) groups_.push_back({std::move(heading)});
    if (record.kind != Kind::kEntity) return;

    const std::string plural = plural_of(record.type.empty() ? "misc" : record.type);
    auto& lists = groups_[place->second].lists;
    auto list = std::ranges::find(lists, plural, &NameList::plural);
    if (list == lists.end()) list = lists.insert(list, {plural});
    const auto [name, is_first] =
        name_places_.try_emplace(digest_of({key, plural, record.name}), list->names.size());
    if (is_first) list->names.push_back({record.name});
    list->names[name->second].mentions += mentions;
  }

  void write_group(const Group& group) {
    RawMembers entities;
    size_t total = 0;
    for (const NameList& list : group.lists) {
      std::string names;
      for (const CountedName* chosen : chosen_names(list, limit_)) {
        append_json_string(names += names.empty() ? "" : ",", chosen->name);
        ++total;
      }
      entities.emplace_back(list.plural, '[' + names + ']');
    }
    RawMembers object = group.heading;
    append_json(object.emplace_back("entities", "").second, entities);
    object.emplace_back("total_extracted", std::to_string(total));
    std::string line;
    append_json(line, object);
    output_.write(line += '\n');
  }

  Per per_;
  uint64_t limit_;
  Output& output_;
  std::deque<Group> groups_;
  std::unordered_map<Digest, size_t, DigestHash> group_places_;
  std::unordered_map<Digest, size_t, DigestHash> name_places_;
};

}  // namespace

std::unique_ptr<Exporter> grouped_exporter(const Options& options, Output& output) {
  return std::make_unique<GroupedExporter>(options, output);
}

}  // namespace memx::exports
