#include "provider/endpoint.h"

#include <algorithm>

#include "base/xdg.h"
#include "net/url.h"
#include "text/strings.h"

namespace memx::provider {
namespace {

std::string variable_value(const char* name) {
  return std::string(text::trim(environment(name)));
}

// People give the base with or without the path's first parts, and Azure's may end in a query.
std::string url_under(std::string_view base, std::string_view path) {
  const std::string_view query = base.substr(std::min(base.find('?'), base.size()));
  base.remove_suffix(query.size());
  while (base.ends_with('/')) base.remove_suffix(1);
  for (std::string_view start = path; !start.empty(); start = start.substr(0, start.rfind('/'))) {
    if (!base.ends_with(start)) continue;
    base.remove_suffix(start.size());
    break;
  }
  return net::join_url(base, path).append(query);
}

bool is_hosted_at(const std::string& url, std::string_view domain) {
  const std::string origin = net::origin_of(url);
  const std::string host = origin.substr(0, origin.rfind(':'));
  return host.ends_with("/" + std::string(domain)) || host.ends_with("." + std::string(domain));
}

void take_key(Endpoint& endpoint, const std::vector<const char*>& variables) {
  for (const char* name : variables) {
    endpoint.key = variable_value(name);
    if (endpoint.key.empty()) continue;
    endpoint.key_variable = name;
    return;
  }
  endpoint.key_variable = variables.at(1);
}

Endpoint openai_endpoint(std::string base, std::string_view path, const char* own_variable) {
  if (base.empty()) base = variable_value("OPENAI_BASE_URL");
  const std::string azure_resource = variable_value("AZURE_OPENAI_ENDPOINT");
  if (base.empty() && !azure_resource.empty()) base = url_under(azure_resource, "/openai/v1");
  Endpoint endpoint{.url = url_under(base.empty() ? "https://api.openai.com/v1" : base, path),
                    .is_default = base.empty()};

  const bool azure =
      is_hosted_at(endpoint.url, "azure.com") || base.find("api-version=") != std::string::npos ||
      (!azure_resource.empty() && net::origin_of(azure_resource) == net::origin_of(endpoint.url));
  std::vector<const char*> variables = {own_variable};
  if (azure) variables.push_back("AZURE_OPENAI_API_KEY");
  if (is_hosted_at(endpoint.url, "openrouter.ai")) variables.push_back("OPENROUTER_API_KEY");
  if (is_hosted_at(endpoint.url, "generativelanguage.googleapis.com")) {
    variables.insert(variables.end(), {"GEMINI_API_KEY", "GOOGLE_API_KEY"});
  }
  variables.push_back("OPENAI_API_KEY");
  take_key(endpoint, variables);
  if (endpoint.key.empty()) return endpoint;

  endpoint.credentials.push_back(azure ? net::Header{"api-key", endpoint.key}
                                       : net::Header{"Authorization", "Bearer " + endpoint.key});
  for (const auto& [header, variable] : {std::pair("OpenAI-Organization", "OPENAI_ORG_ID"),
                                         std::pair("OpenAI-Project", "OPENAI_PROJECT_ID")}) {
    const std::string value = variable_value(variable);
    if (!value.empty() && endpoint.key_variable == "OPENAI_API_KEY") {
      endpoint.credentials.push_back({header, value});
    }
  }
  return endpoint;
}

Endpoint anthropic_endpoint(std::string base, std::string_view path, const char* own_variable) {
  if (base.empty()) base = variable_value("ANTHROPIC_BASE_URL");
  Endpoint endpoint{.url = url_under(base.empty() ? "https://api.anthropic.com" : base, path),
                    .is_default = base.empty()};
  take_key(endpoint, {own_variable, "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"});
  if (endpoint.key_variable == "ANTHROPIC_AUTH_TOKEN") {
    endpoint.credentials.push_back({"Authorization", "Bearer " + endpoint.key});
  } else if (!endpoint.key.empty()) {
    endpoint.credentials.push_back({"x-api-key", endpoint.key});
  }
  return endpoint;
}

}  // namespace

Endpoint find_endpoint(Protocol protocol, std::string base_url, std::string_view path,
                       const char* own_variable) {
  if (!base_url.empty()) net::origin_of(base_url);  // a malformed one is named as the user wrote it
  return protocol == Protocol::kOpenAi ? openai_endpoint(std::move(base_url), path, own_variable)
                                       : anthropic_endpoint(std::move(base_url), path, own_variable);
}

}  // namespace memx::provider
