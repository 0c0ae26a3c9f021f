#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "nlp/spacy/word.h"

namespace memx::spacy {

// A run of text between spaces, and the words that it is cut into.
struct Chunk {
  std::span<Word*> words;
};

// The words and chunks that one thread has met. They lie close together in large pages, because
// reaching them costs more than anything that is done with them.
class Lexicon {
 public:
  template <typename Entry>
  struct Found {
    Entry& entry;
    bool is_new;  // and so still to be filled in
  };

  Found<Word> word(std::string_view key);
  Found<Chunk> chunk(std::string_view text);

  std::string_view keep(std::string_view text);

  // The values are not initialised.
  template <typename Value>
  std::span<Value> allocate(size_t count, size_t alignment = alignof(Value)) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a Value may be a pointer
    return {static_cast<Value*>(allocate_bytes(count * sizeof(Value), alignment)), count};
  }

  // Forgets everything once it holds too much, which invalidates all that it has handed out.
  void limit_size();

 private:
  // Open addressing. An entry is followed in memory by its key.
  struct Index {
    struct Slot {
      void* entry = nullptr;
      uint32_t hash = 0;
      uint32_t key_size = 0;
    };
    std::vector<Slot> slots;
    size_t used = 0;

    void make_room();
  };
  struct Free {
    void operator()(std::byte* block) const;
  };
  using Block = std::unique_ptr<std::byte, Free>;

  template <typename Entry>
  Found<Entry> find_or_add(Index& index, std::string_view key);
  void* allocate_bytes(size_t size, size_t alignment);

  Index words_;
  Index chunks_;
  std::vector<Block> blocks_;
  void* free_ = nullptr;  // the unused end of the last block
  size_t free_size_ = 0;
  size_t block_bytes_ = 0;
};

}  // namespace memx::spacy
