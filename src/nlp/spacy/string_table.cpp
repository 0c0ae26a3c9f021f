#include "nlp/spacy/string_table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

// A table is its number of slots, the slots (offsets of entries, 0 if free), and the entries.
namespace memx::spacy {
namespace {

struct EntrySizes {
  uint32_t key;
  uint32_t value;
};

// The byte offset of the first slot that is free or holds `key`.
size_t probe(std::string_view table, std::string_view key) {
  const size_t mask = value_of<uint32_t>(table) - 1;
  for (size_t slot = XXH3_64bits(key.data(), key.size());; ++slot) {
    const size_t at = (1 + (slot & mask)) * sizeof(uint32_t);
    const auto entry = value_of<uint32_t>(table.substr(at));
    if (entry == 0) return at;
    if (table.substr(entry + sizeof(EntrySizes), value_of<EntrySizes>(table.substr(entry)).key) == key)
      return at;
  }
}

}  // namespace

std::string StringTable::build(const Entries& entries) {
  const auto slots = static_cast<uint32_t>(std::bit_ceil(2 * entries.size() + 1));
  std::string table(bytes_of(slots));
  table.append(slots * sizeof(uint32_t), '\0');
  for (const auto& [key, value] : entries) {
    const auto entry = static_cast<uint32_t>(table.size());
    table.replace(probe(table, key), sizeof(entry), bytes_of(entry));
    const EntrySizes sizes{static_cast<uint32_t>(key.size()), static_cast<uint32_t>(value.size())};
    table.append(bytes_of(sizes)).append(key).append(value);
  }
  return table;
}

std::optional<std::string_view> StringTable::find(std::string_view key) const {
  const auto entry = value_of<uint32_t>(bytes_.substr(probe(bytes_, key)));
  if (entry == 0) return std::nullopt;
  const auto sizes = value_of<EntrySizes>(bytes_.substr(entry));
  return bytes_.substr(entry + sizeof(sizes) + sizes.key, sizes.value);
}

}  // namespace memx::spacy
