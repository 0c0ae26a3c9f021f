#include <catch2/catch.hpp>

#include "nlp/spacy/hash.h"
#include "nlp/spacy/lexicon.h"
#include "nlp/spacy/string_table.h"

namespace memx::spacy {

TEST_CASE("a word picks the embedding rows that it does in spaCy") {
  const uint64_t id = hash_string("coffee");
  CHECK(id == 3197928453018144401U);
  auto rows = hash_id(id, 8);
  for (uint32_t& row : rows) row %= 5000;
  CHECK(rows == std::array<uint32_t, 4>{680, 852, 3520, 1278});
}

TEST_CASE("a string table finds its keys and no others") {
  StringTable::Entries entries = {{"", "empty"}, {std::string("a\0b", 3), ""}};
  for (int i = 0; i < 5000; i += 2) entries[std::to_string(i)] = std::string(i % 7, 'x');
  const std::string built = StringTable::build(entries);
  const StringTable table(built);
  CHECK(std::ranges::all_of(entries,
                            [&](const auto& entry) { return table.find(entry.first) == entry.second; }));
  int strays = 0;
  for (int i = 1; i < 5000; i += 2) strays += table.find(std::to_string(i)).has_value() ? 1 : 0;
  CHECK(strays == 0);
}

TEST_CASE("a lexicon keeps its words in place as it grows, until it is too large") {
  Lexicon lexicon;
  const Word* first = &lexicon.word("first").entry;
  for (int i = 0; i < 5000; ++i) lexicon.word(std::to_string(i)).entry.vector_row = i;
  lexicon.limit_size();
  CHECK(&lexicon.word("first").entry == first);
  CHECK(lexicon.word("4321").entry.vector_row == 4321);
  CHECK(lexicon.chunk("first").is_new);

  const std::string large(21 << 20, 'x');
  CHECK((lexicon.keep(large) == large));
  lexicon.limit_size();
  CHECK(lexicon.word("first").is_new);
}

}  // namespace memx::spacy
