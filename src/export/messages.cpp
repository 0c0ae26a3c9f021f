#include "export/messages.h"

#include <algorithm>
#include <unordered_map>

#include "export/values.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace memx::exports {
namespace {

std::string stitched(const std::vector<const Evidence*>& quotes) {
  std::vector<std::pair<uint64_t, std::string>> stretches;
  for (const Evidence* quote : quotes) {
    const uint64_t lead = std::min<uint64_t>(quote->start, text::count_code_points(quote->before));
    stretches.emplace_back(quote->start - lead, quote->before + quote->text + quote->after);
  }
  std::ranges::sort(stretches);

  std::string content;
  uint64_t known = 0;  // code points of the turn
  for (auto& [position, stretch] : stretches) {
    if (position > known) content += content.empty() ? "… " : " … ";
    size_t byte = 0;
    for (; position < known && byte < stretch.size(); ++position) text::next_code_point(stretch, byte);
    const auto fresh = std::string_view(stretch).substr(byte);
    content += fresh;
    known = std::max(known, position + text::count_code_points(fresh));
  }
  return content;
}

// Ids that are not numbers keep the order in which they came.
auto message_order(const Message& message) {
  const std::string_view id = message.evidence->turn;
  const std::string_view number = std::ranges::all_of(id, text::is_ascii_digit) ? id : "";
  return std::tuple(std::string_view(message.moment), number.size(), number);
}

}  // namespace

std::vector<Conversation> conversations_of(const Collection& collection) {
  std::vector<Conversation> conversations;
  std::unordered_map<Digest, size_t, DigestHash> places;
  std::unordered_map<Digest, std::vector<const Evidence*>, DigestHash> quotes;
  const auto turn_key = [](const Record& record, const Evidence& evidence) {
    return digest_of({record.tenant, record.owner, evidence.conversation, evidence.turn});
  };
  for (const Record& record : collection.records()) {
    for (const Evidence& evidence : record.evidence) {
      const auto [place, is_new] = places.try_emplace(
          digest_of({record.tenant, record.owner, evidence.conversation}), conversations.size());
      if (is_new) conversations.push_back({&record});
      auto& of_turn = quotes[turn_key(record, evidence)];
      if (of_turn.empty())
        conversations[place->second].messages.push_back({&evidence, first_moment(evidence.timestamp)});
      of_turn.push_back(&evidence);
    }
  }
  for (auto& [record, messages] : conversations) {
    for (Message& message : messages)
      message.content = stitched(quotes[turn_key(*record, *message.evidence)]);
    std::ranges::stable_sort(messages, {}, message_order);
  }
  return conversations;
}

}  // namespace memx::exports
