#include "resolve/timeline.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/string_map.h"
#include "resolve/chronology.h"
#include "resolve/meaning.h"
#include "resolve/resolve.h"

namespace memx::resolve {
namespace {

constexpr size_t kMostOpen = 64;  // under one key; older ones stay open, and are compared no more
constexpr float kSameMeaning = 0.9F;

struct Spell {
  Outcome outcome;
  const Statement* first = nullptr;
  const Statement* latest = nullptr;
  size_t first_turn = 0;
  size_t latest_turn = 0;
  std::vector<Spell*> relations;     // that say what this memory says, and close with it
  const Spell* closed_by = nullptr;  // several rules may find one closing

  bool is_open() const { return outcome.valid_until.empty() && !first->closed; }
};

// The open spells under each key, oldest first.
class OpenSpells {
 public:
  void add(uint64_t key, Spell* spell) {
    if (key == 0) return;
    auto& spells = lists_[key];
    std::erase_if(spells, [&](const Spell* other) { return other == spell || !other->is_open(); });
    if (spells.size() == kMostOpen) spells.erase(spells.begin());
    spells.push_back(spell);
  }

  std::vector<Spell*> under(uint64_t key) const {
    std::vector<Spell*> open;
    if (const auto found = lists_.find(key); found != lists_.end()) {
      std::ranges::copy_if(found->second, std::back_inserter(open), &Spell::is_open);
    }
    return open;
  }

 private:
  std::unordered_map<uint64_t, std::vector<Spell*>> lists_;
};

std::string moment_of(const Statement& statement) {
  return statement.time ? text::format_timestamp(*statement.time) : "";
}

const Holding* holding_on(const Spell& spell, uint64_t matter) {
  for (const Statement* statement : {spell.latest, spell.first}) {
    const auto found = std::ranges::find(statement->holdings, matter, &Holding::matter);
    if (found != statement->holdings.end()) return &*found;
  }
  return nullptr;
}

class Timeline {
 public:
  explicit Timeline(const MentionReader& read) : read_(read) {}

  void follow(const TurnStatements& turn) {
    ++turn_;
    std::vector<Spell*> spells;
    for (const Statement* statement : turn) spells.push_back(&join_spell(*statement));
    for (Spell* memory : spells) tie_relations(*memory, spells);
    for (size_t i = 0; i < turn.size(); ++i) {
      if (!spells[i]->is_open()) continue;
      close_reversed(*turn[i], *spells[i]);
      close_corrected(*turn[i], *spells[i]);
      close_refilled(*turn[i], *spells[i]);
      close_undone(*turn[i], *spells[i]);
      for (const Holding& holding : turn[i]->holdings) close_replaced(*turn[i], holding, *spells[i]);
    }
    // Only now, so that a memory and a relation can each supersede its own kind.
    for (const auto& [old, by] : std::exchange(closings_, {})) {
      old->outcome.valid_until = by->time ? moment_of(*by) : std::string(kUnknownTime);
    }
  }

  std::deque<Spell>& spells() { return spells_; }

 private:
  Spell& join_spell(const Statement& statement) {
    Spell* spell = statement.closed ? nullptr : same_spell(statement);
    if (spell == nullptr) spell = &open_spell(statement);
    spell->outcome.mentions.push_back(statement.mention);
    spell->latest = &statement;
    spell->latest_turn = turn_;
    if (statement.closed) return *spell;
    for (const uint64_t key :
         {statement.saying, statement.object, statement.exchange, statement.specifics, statement.frame,
          statement.choice.taken, statement.choice.refuses ? statement.choice.dropped : 0})
      open_.add(key, spell);
    if (!statement.is_event) open_.add(statement.topic, spell);
    for (const Holding& holding : statement.holdings) open_.add(holding.matter, spell);
    return *spell;
  }

  Spell* same_spell(const Statement& statement) const {
    if (const auto same = open_.under(statement.saying); !same.empty()) return same.back();
    const auto alike = open_.under(statement.specifics);
    if (alike.empty()) return nullptr;
    const Meaning meaning = embedding_of(read_(statement.mention));
    const auto found = std::ranges::find_if(alike, [&](const Spell* spell) {
      return similarity(meaning, embedding_of(read_(spell->first->mention))).value_or(0) >= kSameMeaning;
    });
    return found == alike.end() ? nullptr : *found;
  }

  Spell& open_spell(const Statement& statement) {
    std::string id = statement.id;
    for (size_t attempt = 0; !ids_.insert(id).second; ++attempt) {
      id = distinct_id(statement.id, std::to_string(statement.turn + (attempt == 0 ? 0 : spells_.size())));
    }
    Outcome outcome{.wording = statement.mention, .id = std::move(id), .valid_from = moment_of(statement)};
    if (statement.closed) outcome.valid_until = read_(statement.mention).valid_until;
    return spells_.emplace_back(
        Spell{.outcome = std::move(outcome), .first = &statement, .first_turn = turn_});
  }

  static void tie_relations(Spell& memory, const std::vector<Spell*>& spells) {
    if (memory.latest->is_relation || memory.latest->is_taste) return;
    for (Spell* other : spells) {
      const Statement& relation = *other->latest;
      if (relation.is_relation && relation.holdings.empty() && relation.object == memory.latest->object &&
          std::ranges::count(memory.relations, other) == 0) {
        memory.relations.push_back(other);
      }
    }
  }

  // Whether the old spell was borne out at or after the statement, so that the two hold together.
  bool outlasts(const Spell& old, const Statement& statement) const {
    const Statement& latest = *old.latest;
    return old.latest_turn == turn_ || (latest.last_turn != 0 && latest.last_turn == statement.turn) ||
           (latest.last_time && statement.time && latest.last_time->utc > statement.time->utc);
  }

  void close(Spell& old, const Statement& statement, Spell& by) {
    if (&old == &by || !old.is_open()) return;
    closings_.emplace_back(&old, &statement);
    // A memory supersedes memories, and a relation relations.
    if (old.first->is_relation == statement.is_relation && std::exchange(old.closed_by, &by) != &by)
      by.outcome.supersedes.push_back(old.outcome.id);
    for (Spell* relation : old.relations) {
      if (!outlasts(*relation, statement)) close(*relation, statement, by);
    }
  }

  void close_reversed(const Statement& statement, Spell& spell) {
    if (statement.is_event && !statement.ends) return;
    for (Spell* old : open_.under(statement.topic)) {
      // Within a turn, the later words win; but "used to" tells of what came before.
      const bool taken_back =
          old->latest_turn == turn_ && old->latest->mention < statement.mention && !statement.ends;
      if (old->first->positive != statement.positive && (taken_back || !outlasts(*old, statement))) {
        close(*old, statement, spell);
      }
    }
  }

  void close_corrected(const Statement& statement, Spell& spell) {
    bool found = false;
    for (Spell* old : open_.under(statement.ruled_out)) {
      if (old->latest->verb != statement.ruled_out_verb || !old->first->positive) continue;
      if (old->first->is_event && !statement.corrects) continue;
      // A choice is undone only for its own purpose, and a refusal is no use of the thing.
      const Choice& chosen = old->latest->choice;
      if (statement.choice.dropped != 0 && chosen.refuses && chosen.dropped == statement.choice.dropped)
        continue;
      if (chosen.taken != 0 && chosen.taken == statement.choice.dropped) {
        found = true;
        continue;
      }
      close(*old, statement, spell);
      found = true;
    }
    if (found || !statement.corrects) return;
    const auto earlier = open_.under(statement.exchange);
    const auto old = std::find_if(earlier.rbegin(), earlier.rend(), [&](const Spell* other) {
      if (other == &spell || !other->first->positive) return false;
      return statement.ruled_out == 0 ? other->latest_turn != turn_ && statement.holdings.empty()
                                      : rules_out(statement, *other->latest);
    });
    if (old != earlier.rend()) close(**old, statement, spell);
  }

  void close_undone(const Statement& statement, Spell& spell) {
    const Choice& choice = statement.choice;
    const auto is_over = [&](const Spell& old) {
      return !outlasts(old, statement) ||
             (old.latest_turn == turn_ && old.latest->mention < statement.mention);
    };
    for (Spell* old : open_.under(choice.taken)) {
      const Choice& before = old->latest->choice;
      if (before.refuses && (before.purpose == 0 || before.purpose == choice.purpose) &&
          !outlasts(*old, statement))
        close(*old, statement, spell);
    }
    auto uses = open_.under(choice.dropped);
    std::erase_if(uses, [&](const Spell* old) { return old->latest->choice.taken != choice.dropped; });
    // Where a thing serves several purposes, there is no telling which one is meant.
    std::set<uint64_t> purposes;
    for (const Spell* old : uses) purposes.insert(old->latest->choice.purpose);
    purposes.erase(0);
    for (Spell* old : uses) {
      const bool is_meant = old->latest->choice.purpose == choice.purpose ||
                            (choice.purpose == 0 && purposes.size() == 1 && !outlasts(*old, statement));
      if (is_meant && is_over(*old)) close(*old, statement, spell);
    }
  }

  // Among several, there is no telling which one is replaced.
  void close_refilled(const Statement& statement, Spell& spell) {
    if (!statement.fills_frame) return;
    auto others = open_.under(statement.frame);
    std::erase(others, &spell);
    if (others.size() == 1 && !outlasts(*others[0], statement)) close(*others[0], statement, spell);
  }

  bool rules_out(const Statement& correction, const Statement& old) const {
    const Record correcting = read_(correction.mention);
    const Record corrected = read_(old.mention);
    const auto spaced = [](const Words& words) { return ' ' + joined(words) + ' '; };
    Gist said = gist_of(corrected);
    const Words all = plain_words(corrected.content);
    return spaced(said.ruled_out.empty() ? all : said.claim).find(spaced(gist_of(correcting).ruled_out)) !=
           std::string::npos;
  }

  void close_replaced(const Statement& statement, const Holding& holding, Spell& spell) {
    const auto rivals = open_.under(holding.matter);
    // Saying again what already holds is no news of a second job that was held beside it.
    const bool is_known = std::ranges::any_of(rivals, [&](const Spell* old) {
      const Holding* held = holding_on(*old, holding.matter);
      return held != nullptr && held->act != Holding::Act::kEnds && held->has_value_of(holding) &&
             old->first_turn != turn_;
    });
    const bool is_change = holding.act == Holding::Act::kBegins || statement.changes;
    const bool adds = statement.adds && (!holding.is_place || holding.act != Holding::Act::kBegins);
    for (Spell* old : rivals) {
      const Holding* held = holding_on(*old, holding.matter);
      if (held == nullptr || outlasts(*old, statement)) continue;
      const bool same = held->has_value_of(holding);
      if (holding.act == Holding::Act::kEnds || held->act == Holding::Act::kEnds) {
        const bool stays_true = held->act == Holding::Act::kEnds && old->first->is_event;
        if (same && (holding.act == Holding::Act::kEnds) != (held->act == Holding::Act::kEnds) && !stays_true)
          close(*old, statement, spell);
      } else if (!same && !adds && (is_change || (!is_known && held->is_region == holding.is_region))) {
        close(*old, statement, spell);
      }
    }
  }

  const MentionReader& read_;
  std::deque<Spell> spells_;
  OpenSpells open_;
  std::vector<std::pair<Spell*, const Statement*>> closings_;
  StringSet ids_;
  size_t turn_ = 0;
};

// Statements that share keys, directly or through others; each block in the order of arrival.
std::vector<std::vector<Statement*>> blocks_of(std::vector<Statement>& statements) {
  std::vector<std::pair<uint64_t, uint32_t>> keyed;
  for (uint32_t i = 0; i < statements.size(); ++i) {
    for (const uint64_t key : statements[i].keys()) keyed.emplace_back(key, i);
  }
  std::ranges::sort(keyed);
  std::vector<uint32_t> parent(statements.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root_of = [&](uint32_t i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  for (size_t i = 1; i < keyed.size(); ++i) {
    if (keyed[i].first != keyed[i - 1].first) continue;
    const uint32_t a = root_of(keyed[i - 1].second);
    const uint32_t b = root_of(keyed[i].second);
    parent[std::max(a, b)] = std::min(a, b);
  }
  std::vector<std::vector<Statement*>> blocks(statements.size());
  for (uint32_t i = 0; i < statements.size(); ++i) blocks[root_of(i)].push_back(&statements[i]);
  std::erase_if(blocks, [](const auto& block) { return block.empty(); });
  return blocks;
}

}  // namespace

void follow_statements(std::vector<Statement> statements, const MentionReader& read,
                       const std::function<void(Outcome&&)>& receive) {
  for (const auto& block : blocks_of(statements)) {
    name_relatives(block);
    Timeline timeline(read);
    for (const TurnStatements& turn : turns_in_order(block)) timeline.follow(turn);
    for (Spell& spell : timeline.spells()) receive(std::move(spell.outcome));
  }
}

}  // namespace memx::resolve
