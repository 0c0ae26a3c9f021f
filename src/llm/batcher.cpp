#include "llm/batcher.h"

namespace memx::llm {

void Batcher::add(const Digest& conversation, uint64_t place, std::shared_ptr<Question> question) {
  const auto [entry, is_new] = by_conversation_.try_emplace(conversation);
  if (is_new) entry->second = open_.insert(open_.end(), {conversation, place});
  entry->second->batch.push_back(std::move(question));
  if (entry->second->batch.size() == batch_size_) close(entry->second);
}

void Batcher::close_before(uint64_t place) {
  while (!open_.empty() && open_.front().place < place) close(open_.begin());
}

void Batcher::close(std::list<Open>::iterator open) {
  Batch batch = std::move(open->batch);
  by_conversation_.erase(open->conversation);
  open_.erase(open);
  send_(std::move(batch));
}

}  // namespace memx::llm
