#include "enrich/enrich_sink.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "enrich/choice.h"
#include "enrich/clues.h"
#include "enrich/geocoder.h"
#include "enrich/wikimedia.h"
#include "net/url.h"
#include "record/json_writer.h"
#include "record/raw_members.h"

namespace memx::enrich {
namespace {

constexpr size_t kRecordsInWindow = 4096;  // enough to fill requests, though most names repeat

// One entity on its way to a link.
struct Lookup {
  Clues clues;
  Page page;
  std::vector<std::string> namesakes;  // the ids of their items
  std::optional<Item> item;
  bool is_down = false;  // a service that it needs
};

void set_text(Record& record, std::string_view key, std::string_view text) {
  if (text.empty()) return;
  std::string json;
  append_json_string(json, text);
  set_member(record.unknown, key, std::move(json));
}

void set_coordinates(Record& record, const Coordinates& at) {
  set_member(record.unknown, "coordinates",
             fmt::format(R"({{"lat":{},"lon":{}}})", at.latitude, at.longitude));
}

void drop_context(Record& record) {
  for (Evidence& evidence : record.evidence) {
    evidence.before.clear();
    evidence.after.clear();
  }
}

class EnrichSink final : public RecordSink {
 public:
  EnrichSink(Options options, RecordSink& next, std::function<void()> on_fallback)
      : options_(std::move(options)),
        answers_(options_.use_cache),
        wikimedia_(options_, answers_),
        next_(next),
        on_fallback_(std::move(on_fallback)) {
    if (!options_.geocoder_url.empty()) geocoder_.emplace(options_, answers_);
  }

  void write(Record&& record) override {
    window_.push_back(std::move(record));
    if (window_.size() == kRecordsInWindow) drain();
  }

  void flush() override {
    drain();
    next_.flush();
  }

  void finish() override {
    drain();
    next_.finish();
  }

 private:
  void drain() {
    std::vector<Lookup> lookups;
    for (Clues& clues : clue_reader_.read(window_)) lookups.push_back({.clues = std::move(clues)});
    try_articles(lookups);
    try_namesakes(lookups);
    for (Lookup& lookup : lookups) {
      if (!lookup.is_down) add_fields(lookup);
      if (lookup.is_down && on_fallback_) on_fallback_();
    }
    for (Record& record : std::exchange(window_, {})) {
      if (!options_.keeps_context) drop_context(record);
      next_.write(std::move(record));
    }
  }

  void try_articles(std::vector<Lookup>& lookups) {
    std::set<std::string> names;
    for (const Lookup& lookup : lookups) names.insert(lookup.clues.entity->name);
    const auto pages = wikimedia_.pages(names);
    std::set<std::string> ids;
    for (const auto& [name, page] : pages) {
      if (!page.item.empty()) ids.insert(page.item);
    }
    const auto items = wikimedia_.items(ids);
    for (Lookup& lookup : lookups) {
      const auto page = pages.find(lookup.clues.entity->name);
      if (page != pages.end()) lookup.page = page->second;
      const auto item = items.find(lookup.page.item);
      lookup.is_down = page == pages.end() || (!lookup.page.item.empty() && item == items.end());
      if (item == items.end() || !is_meant(item->second, lookup.clues)) continue;
      lookup.item = item->second;
      lookup.item->title = lookup.page.title;
    }
  }

  // A search costs a request for each name, so it is made only where Wikipedia knows the name.
  void try_namesakes(std::vector<Lookup>& lookups) {
    std::set<std::string> ids;
    for (Lookup& lookup : lookups) {
      const Record& entity = *lookup.clues.entity;
      if (lookup.is_down || lookup.item || (lookup.page.item.empty() && !lookup.page.is_ambiguous)) continue;
      if (entity.type == "person" && lookup.clues.stems.empty()) continue;  // nothing could point at one
      const auto hits = wikimedia_.search(entity.name);
      lookup.is_down = !hits;
      for (const Hit& hit : hits.value_or(std::vector<Hit>())) {
        if (has_name(hit, entity)) lookup.namesakes.push_back(*ids.insert(hit.item).first);
      }
    }
    const auto items = wikimedia_.items(ids);
    for (Lookup& lookup : lookups) {
      std::vector<const Item*> namesakes;
      for (const std::string& id : lookup.namesakes) {
        if (const auto item = items.find(id); item != items.end()) namesakes.push_back(&item->second);
      }
      lookup.is_down |= namesakes.size() < lookup.namesakes.size();
      if (const Item* chosen = choose_namesake(namesakes, lookup.clues)) lookup.item = *chosen;
    }
  }

  // Not for a name that is ambiguous, as the geocoder would only guess.
  Geocoder::Answer geocode(const Lookup& lookup) {
    const Record& entity = *lookup.clues.entity;
    const std::string& region = lookup.clues.region;
    const bool is_unknown = lookup.page.item.empty() && !lookup.page.is_ambiguous;
    const bool is_wanted = lookup.item ? !lookup.item->has_position : is_unknown || !region.empty();
    if (!geocoder_ || entity.type != "location" || !is_wanted) return {};
    return geocoder_->find(region.empty() ? entity.name : entity.name + ", " + region);
  }

  void add_fields(Lookup& lookup) {
    const Geocoder::Answer geocoded = geocode(lookup);
    lookup.is_down = geocoded.is_down;
    if (lookup.is_down) return;
    Record& entity = *lookup.clues.entity;
    if (const auto& item = lookup.item) {
      std::string title = item->title;
      std::ranges::replace(title, ' ', '_');
      set_text(entity, "wikidata", item->id);
      set_text(entity, "wikipedia", net::join_url(options_.wikipedia_url, "wiki/" + net::url_encode(title)));
      set_text(entity, "description", item->description);
      if (item->coordinates && entity.type == "location") set_coordinates(entity, *item->coordinates);
    }
    if (geocoded.coordinates) {
      set_coordinates(entity, *geocoded.coordinates);
      set_text(entity, "attribution", Geocoder::kAttribution);
    }
  }

  Options options_;
  Answers answers_;
  Wikimedia wikimedia_;
  std::optional<Geocoder> geocoder_;
  ClueReader clue_reader_;
  RecordSink& next_;
  std::function<void()> on_fallback_;
  std::vector<Record> window_;
};

}  // namespace

std::unique_ptr<RecordSink> make_enrich_sink(Options options, RecordSink& next,
                                             std::function<void()> on_fallback) {
  return std::make_unique<EnrichSink>(std::move(options), next, std::move(on_fallback));
}

}  // namespace memx::enrich
