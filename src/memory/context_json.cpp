#include "memory/context_json.h"

#include <nlohmann/json.hpp>

namespace memx {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(When, text, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(EntityName, type, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(NameHistory::Reading, name, type, confidence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(NameHistory, readings, speakers)
}  // namespace memx

namespace memx::memory {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Mention, speaker, doubtful, particular, times, hops, owner,
                                                words, entity, sort, plural, named, weight, clause, turn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Acquaintance, speaker, role, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Prompt, kind, statement, denial, lead, before_name, link,
                                                unit, rest, stance, topic, negative, only_floated, names,
                                                turn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Taste, topic, negative, turn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Scene, speaker, words, place, when, turn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Remark, speaker, text, names, turn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Context, names, turn, clause, speakers, has_assistant,
                                                last_time, taste, scene, assistant_spoke_last, asked,
                                                claimed_about_user, follows_question, mentions, acquaintances,
                                                companions, prompt, next_prompt, statements, question,
                                                make_believe_until, seen_nouns)

std::string save_context(const Context& context) {
  return nlohmann::json(context).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Context load_context(std::string_view saved) {
  try {
    return nlohmann::json::parse(saved).get<Context>();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

}  // namespace memx::memory
