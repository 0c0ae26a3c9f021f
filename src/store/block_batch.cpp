#include "store/block_batch.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

#include "store/blocks.h"
#include "store/ids.h"
#include "store/vectors.h"

namespace memx::store {

void BlockBatch::add_block(int64_t block) {
  for (Rows rows = store_.query(
           "SELECT arrival, mention, key FROM blocks CROSS JOIN placements USING (key) WHERE block = ?",
           block);
       rows.next();) {
    members_.push_back({.arrival = rows.number(0), .mention = rows.number(1), .key = rows.number(2)});
  }
  for (Rows rows = store_.query(
           "SELECT tenant, owner, id, record FROM blocks CROSS JOIN records USING (key) WHERE block = ?",
           block);
       rows.next();) {
    old_records_.emplace(entity_hash(rows.text(0), rows.text(1), rows.text(2)), rows.number(3));
  }
}

void BlockBatch::resolve(RecordRows& rows, PhaseOutcome& outcome) {
  const auto before = old_links();
  std::ranges::sort(members_, {},
                    [](const Member& member) { return std::tie(member.arrival, member.mention); });
  {
    resolve::Resolver resolver(options_);
    feed(resolver);
    resolver.finish(
        [&](Record&& record, std::span<const uint32_t> members) { write(std::move(record), members, rows); });
  }
  relink(before, new_links());
  for (const Member& member : members_) outcome.memberships.push_back({member.mention, member.record});
  for (const auto& entry : old_records_) outcome.ended.push_back(entry.second);
}

uint32_t BlockBatch::number_of(Hash hash, const std::string& name) {
  const auto [entry, is_new] = name_numbers_.emplace(hash, names_.size());
  if (is_new) names_.emplace_back(hash, name);
  return entry->second;
}

void BlockBatch::feed(resolve::Resolver& resolver) {
  std::set<std::pair<uint32_t, Hash>> attached;
  for (Member& member : members_) {
    Mention mention = mention_at(store_, member.mention);
    Record& record = mention.record;
    member.id = number_of(entity_hash(record.tenant, record.owner, record.id), record.id);
    member.conversation =
        number_of(hash_of({mention.evidence().conversation}), mention.evidence().conversation);
    member.text = hash_of({text_of(record)});
    member.vector = mention.vector.value_or(0);
    // A vector is many times the size of its mention, so repeats go without.
    if (member.vector != 0 && attached.emplace(member.id, member.vector).second)
      attach_vector(store_, member.vector, record);
    point_at_stored_entities(store_, record);
    resolver.add(record);
  }
}

void BlockBatch::write(Record&& record, std::span<const uint32_t> members, RecordRows& rows) {
  adopt_foreign_fields(record);
  const Hash text = hash_of({text_of(record)});
  const Member& first = members_[std::ranges::min(members)];
  Lineage lineage{.arrival = first.arrival, .key = first.key};
  for (const uint32_t number : members) {
    const Member& member = members_[number];
    lineage.mentions += (lineage.mentions.empty() ? '[' : ',') + std::to_string(member.mention);
    if (member.vector != 0 && (!lineage.vector || member.text == text)) lineage.vector = member.vector;
  }
  lineage.mentions += ']';
  if (lineage.vector) drop_embedding(record);

  const Hash id = entity_hash(record.tenant, record.owner, record.id);
  std::optional<RowId> old;
  if (const auto found = old_records_.find(id); found != old_records_.end()) {
    old = found->second;
    old_records_.erase(found);
  }
  const RowId row = rows.write(old, record, lineage);
  written_[row] = {id, text};
  for (const uint32_t number : members) members_[number].record = row;
}

std::vector<BlockBatch::Link> BlockBatch::old_links() const {
  std::vector<Link> links;
  for (const auto& entry : old_records_) {
    for (Rows rows = store_.query("SELECT known.id, conversation, tenant, owner, text FROM mention_ids AS "
                                  "known JOIN records USING (record) "
                                  "WHERE record = ?",
                                  entry.second);
         rows.next();) {
      links.push_back({std::string(rows.text(0)), std::string(rows.text(1)), entry.second,
                       entity_hash(rows.text(2), rows.text(3), rows.text(0)), hash_of({rows.text(4)})});
    }
  }
  std::ranges::sort(links);
  return links;
}

std::vector<BlockBatch::Link> BlockBatch::new_links() const {
  constexpr RowId kSeveral = -1;
  std::vector<RowId> record_of_id(names_.size());
  for (const Member& member : members_) {
    RowId& record = record_of_id[member.id];
    record = record == 0 || record == member.record ? member.record : kSeveral;
  }
  std::set<std::tuple<uint32_t, std::optional<uint32_t>, RowId>> distinct;
  for (const Member& member : members_) {
    if (phase_ == kClaimPhase && names_[member.id].first == written_.at(member.record).first) continue;
    const bool has_namesakes = phase_ == kEntityPhase && record_of_id[member.id] == kSeveral &&
                               !names_[member.conversation].second.empty();
    distinct.emplace(member.id, has_namesakes ? std::optional(member.conversation) : std::nullopt,
                     member.record);
  }
  std::vector<Link> links;
  for (const auto& [id, conversation, record] : distinct) {
    links.push_back({names_[id].second, conversation ? names_[*conversation].second : "", record,
                     names_[id].first, written_.at(record).second});
  }
  std::ranges::sort(links);
  return links;
}

void BlockBatch::relink(const std::vector<Link>& before, const std::vector<Link>& after) {
  std::set<Hash> moved;
  for (const Link& link : before) {
    if (std::ranges::binary_search(after, link)) continue;
    store_.run("DELETE FROM mention_ids WHERE id = ? AND conversation = ? AND record = ?", link.id,
               link.conversation, link.record);
    moved.insert(link.entity);
  }
  for (const Link& link : after) {
    if (std::ranges::binary_search(before, link)) continue;
    store_.run("INSERT OR IGNORE INTO mention_ids VALUES (?, ?, ?)", link.id, link.conversation, link.record);
    moved.insert(link.entity);
  }
  if (phase_ == kClaimPhase) return;
  for (const Hash entity : moved) {
    for (const RowId claim : store_.numbers(
             "SELECT mention FROM entity_uses JOIN placements USING (mention) WHERE entity = ?", entity)) {
      displace_claim(store_, claim);
    }
  }
}

}  // namespace memx::store
