#include "resolve/options.h"

#include "text/unicode.h"

namespace memx::resolve {
namespace {

std::string identity_key(std::string_view type, std::string_view name) {
  if (name.starts_with('@')) name.remove_prefix(1);
  if (name.ends_with('.')) name.remove_suffix(1);
  return std::string(type) + '\n' + text::lower(name);
}

}  // namespace

void Identities::add(std::string_view type, std::string_view name, std::string_view identity) {
  identities_.insert_or_assign(identity_key(type, name), std::string(identity));
  identities_.try_emplace(identity_key(type, identity), identity);
}

std::string_view Identities::of(std::string_view type, std::string_view name) const {
  if (identities_.empty()) return {};
  const auto found = identities_.find(identity_key(type, name));
  return found == identities_.end() ? std::string_view() : found->second;
}

}  // namespace memx::resolve
