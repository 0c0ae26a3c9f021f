#include "embed/embed_sink.h"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <utility>

#include "base/ordered_pool.h"
#include "base/recent_map.h"
#include "record/json_writer.h"
#include "record/raw_members.h"

namespace memx::embed {
namespace {

constexpr size_t kRecordsInBatch = 64;
// A name comes once for each mention, so recent texts are worth keeping.
constexpr size_t kRecentTexts = 2048;

std::string_view text_to_embed(const Record& record) {
  if (record.kind == Kind::kMemory) return record.content;
  return record.kind == Kind::kEntity ? record.name : std::string_view();
}

class RecordEmbedder {
 public:
  explicit RecordEmbedder(std::shared_ptr<const Embedder> embedder) : embedder_(std::move(embedder)) {
    append_json_string(model_json_, embedder_->model_name());
  }

  // A server never gets two tenants in one call.
  void embed(std::vector<Record>& records) {
    std::map<std::string_view, std::vector<Record*>> groups;
    for (Record& record : records) {
      groups[embedder_->is_remote() ? record.tenant : std::string_view()].push_back(&record);
    }
    for (const auto& [tenant, group] : groups) embed_together(group);
  }

 private:
  void embed_together(const std::vector<Record*>& records) {
    std::map<std::string_view, std::string> json_by_text;
    std::vector<std::string_view> unseen;
    {
      const std::lock_guard lock(mutex_);
      for (const Record* record : records) {
        const std::string_view text = text_to_embed(*record);
        if (text.empty() || json_by_text.contains(text)) continue;
        const std::string* known = recent_.find(digest_of({text}));
        json_by_text[text] = known != nullptr ? *known : "";
        if (known == nullptr) unseen.push_back(text);
      }
    }
    const std::vector<Vector> vectors = unseen.empty() ? std::vector<Vector>() : embedder_->embed(unseen);
    for (size_t i = 0; i < unseen.size(); ++i) {
      const std::string& json = json_by_text[unseen[i]] =
          fmt::format("[{:.5g}]", fmt::join(vectors.at(i), ","));
      const std::lock_guard lock(mutex_);
      recent_[digest_of({unseen[i]})] = json;
    }

    for (Record* record : records) {
      const auto json = json_by_text.find(text_to_embed(*record));
      if (json == json_by_text.end()) continue;
      set_member(record->unknown, "embedding_model", model_json_);
      set_member(record->unknown, "embedding", json->second);
    }
  }

  std::shared_ptr<const Embedder> embedder_;
  std::string model_json_;
  std::mutex mutex_;
  RecentMap<std::string> recent_{kRecentTexts};
};

class EmbedJob final : public OrderedPool::Job {
 public:
  EmbedJob(std::vector<Record> records, RecordEmbedder& embedder, RecordSink& next)
      : records_(std::move(records)), embedder_(embedder), next_(next) {}

  void begin() override { embedder_.embed(records_); }
  void follow() override {}
  void deliver() override {
    for (Record& record : records_) next_.write(std::move(record));
  }

 private:
  std::vector<Record> records_;
  RecordEmbedder& embedder_;
  RecordSink& next_;
};

class EmbedSink final : public RecordSink {
 public:
  EmbedSink(std::shared_ptr<const Embedder> embedder, size_t jobs, RecordSink& next)
      : embedder_(std::move(embedder)), next_(next), pool_(jobs) {}

  void write(Record&& record) override {
    waiting_.push_back(std::move(record));
    if (waiting_.size() == kRecordsInBatch) submit();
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
  void submit() { pool_.submit(std::make_unique<EmbedJob>(std::exchange(waiting_, {}), embedder_, next_)); }

  void drain() {
    if (!waiting_.empty()) submit();
    pool_.drain();
  }

  RecordEmbedder embedder_;
  RecordSink& next_;
  std::vector<Record> waiting_;
  OrderedPool pool_;  // last, so that its threads end before what they use
};

}  // namespace

std::unique_ptr<RecordSink> make_embed_sink(std::shared_ptr<const Embedder> embedder, size_t jobs,
                                            RecordSink& next) {
  return std::make_unique<EmbedSink>(std::move(embedder), jobs, next);
}

}  // namespace memx::embed
