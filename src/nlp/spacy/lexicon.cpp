#include "nlp/spacy/lexicon.h"

#include <sys/mman.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <random>
#include <type_traits>
#include <utility>

#include "nlp/kernels/matrix.h"

namespace memx::spacy {
namespace {

constexpr size_t kLexiconBytes = 20 << 20;
constexpr size_t kLargePage = 2 << 20;

// Unknown in advance, so that no text can be written whose words all collide.
const uint64_t kLexiconSeed = std::random_device()();

}  // namespace

Lexicon::Found<Word> Lexicon::word(std::string_view key) {
  return find_or_add<Word>(words_, key);
}

Lexicon::Found<Chunk> Lexicon::chunk(std::string_view text) {
  return find_or_add<Chunk>(chunks_, text);
}

std::string_view Lexicon::keep(std::string_view text) {
  char* copy = allocate<char>(text.size()).data();
  return {copy, text.copy(copy, text.size())};
}

void Lexicon::limit_size() {
  const size_t index_bytes = (words_.slots.size() + chunks_.slots.size()) * sizeof(Index::Slot);
  if (block_bytes_ + index_bytes > kLexiconBytes) *this = {};
}

template <typename Entry>
Lexicon::Found<Entry> Lexicon::find_or_add(Index& index, std::string_view key) {
  static_assert(std::is_trivially_destructible_v<Entry>);
  if (2 * index.used >= index.slots.size()) index.make_room();
  const auto hash = static_cast<uint32_t>(XXH3_64bits_withSeed(key.data(), key.size(), kLexiconSeed));
  for (size_t at = hash;; ++at) {
    Index::Slot& slot = index.slots[at & (index.slots.size() - 1)];
    auto* entry = static_cast<Entry*>(slot.entry);
    if (entry == nullptr) {
      entry = new (allocate_bytes(sizeof(Entry) + key.size(), alignof(Entry))) Entry();
      key.copy(reinterpret_cast<char*>(entry + 1), key.size());
      slot = {entry, hash, static_cast<uint32_t>(key.size())};
      ++index.used;
      return {*entry, true};
    }
    if (slot.hash == hash && key == std::string_view(reinterpret_cast<char*>(entry + 1), slot.key_size)) {
      return {*entry, false};
    }
  }
}

void Lexicon::Index::make_room() {
  const auto old = std::exchange(slots, std::vector<Slot>(std::max<size_t>(1024, 2 * slots.size())));
  for (const Slot& slot : old) {
    if (slot.entry == nullptr) continue;
    size_t at = slot.hash;
    while (slots[at & (slots.size() - 1)].entry != nullptr) ++at;
    slots[at & (slots.size() - 1)] = slot;
  }
}

void Lexicon::Free::operator()(std::byte* block) const {
  ::operator delete (block, std::align_val_t{kLargePage});
}

void* Lexicon::allocate_bytes(size_t size, size_t alignment) {
  if (std::align(alignment, size, free_, free_size_) == nullptr) {
    free_size_ = kernels::round_up(std::max<size_t>(size, 1), kLargePage);
    free_ =
        blocks_
            .emplace_back(static_cast<std::byte*>(::operator new (free_size_, std::align_val_t{kLargePage})))
            .get();
    madvise(free_, free_size_, MADV_HUGEPAGE);
    block_bytes_ += free_size_;
  }
  free_size_ -= size;
  return std::exchange(free_, static_cast<std::byte*>(free_) + size);
}

}  // namespace memx::spacy
