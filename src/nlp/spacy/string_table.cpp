#include "nlp/spacy/string_table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

#include "base/error.h"

// A table is its number of slots, the slots, and the entries. A slot is 0 if free, else an entry's offset
// below some bits of its key's hash, which spare most probes a visit to the entry.
namespace memx::spacy {
namespace {

constexpr uint32_t kOffsetMask = (1 << 24) - 1;

struct EntrySizes {
  uint32_t key;
  uint32_t value;
};

struct Probe {
  size_t slot_at;  // in bytes
  uint32_t mark;   // the key's bits in a slot
  uint32_t entry;  // 0 if the slot is free
};

// Finds the first slot that is free or holds `key`.
Probe probe(std::string_view table, std::string_view key) {
  const size_t mask = value_of<uint32_t>(table) - 1;
  const uint64_t hash = XXH3_64bits(key.data(), key.size());
  const uint32_t mark = (hash >> 32) & ~kOffsetMask;
  for (size_t index = hash;; ++index) {
    const size_t at = (1 + (index & mask)) * sizeof(uint32_t);
    const auto slot = value_of<uint32_t>(table.substr(at));
    if (slot == 0) return {at, mark, 0};
    if ((slot & ~kOffsetMask) != mark) continue;
    const auto entry = table.substr(slot & kOffsetMask);
    if (entry.substr(sizeof(EntrySizes), value_of<EntrySizes>(entry).key) == key)
      return {at, mark, slot & kOffsetMask};
  }
}

}  // namespace

std::string StringTable::build(const Entries& entries) {
  const auto slots = static_cast<uint32_t>(std::bit_ceil(2 * entries.size() + 1));
  std::string table(bytes_of(slots));
  table.append(slots * sizeof(uint32_t), '\0');
  for (const auto& [key, value] : entries) {
    if (table.size() > kOffsetMask) throw Error("a table is larger than 16 MiB");
    const Probe free = probe(table, key);
    table.replace(free.slot_at, sizeof(uint32_t), bytes_of(free.mark | static_cast<uint32_t>(table.size())));
    const EntrySizes sizes{static_cast<uint32_t>(key.size()), static_cast<uint32_t>(value.size())};
    table.append(bytes_of(sizes)).append(key).append(value);
  }
  return table;
}

std::optional<std::string_view> StringTable::find(std::string_view key) const {
  const uint32_t entry = probe(bytes_, key).entry;
  if (entry == 0) return std::nullopt;
  const auto sizes = value_of<EntrySizes>(bytes_.substr(entry));
  return bytes_.substr(entry + sizeof(sizes) + sizes.key, sizes.value);
}

}  // namespace memx::spacy
