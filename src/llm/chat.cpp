#include "llm/chat.h"

#include <fmt/core.h>

#include "base/diagnostics.h"
#include "llm/reply.h"

namespace memx::llm {
namespace {

using provider::count_of;
using provider::Fault;
using provider::Json;
using provider::member;
using provider::Protocol;

constexpr uint64_t kAnthropicMaxTokens = 8192;  // that protocol has no default

provider::Service service_of(const ModelSettings& settings) {
  const bool anthropic = settings.protocol == Protocol::kAnthropic;
  std::vector<net::Header> headers;
  if (anthropic) headers.push_back({"anthropic-version", "2023-06-01"});
  return {provider::find_endpoint(settings.protocol, settings.url,
                                  anthropic ? "/v1/messages" : "/chat/completions", "MEMX_LLM_API_KEY"),
          {.timeout = settings.timeout, .max_calls = settings.max_calls},
          std::move(headers)};
}

Json chat_message(std::string_view role, const std::string& content) {
  return {{"role", role}, {"content", content}};
}

}  // namespace

Chat::Chat(ModelSettings settings, Prompt prompt)
    : settings_(std::move(settings)),
      prompt_(std::move(prompt)),
      service_(service_of(settings_)),
      fingerprint_(digest_of({service_.endpoint().url, provider::to_text(request_of("", 0))})) {}

Json Chat::request_of(const std::string& message, unsigned quirks) const {
  Json request = {{"model", settings_.name}};
  const bool with_schema = (quirks & kNoSchema) == 0;
  if (settings_.protocol == Protocol::kAnthropic) {
    request["max_tokens"] = settings_.max_tokens.value_or(kAnthropicMaxTokens);
    request["system"] = prompt_.instructions;
    request["messages"] = Json::array({chat_message("user", message)});
    if (with_schema)
      request["output_config"]["format"] = {{"type", "json_schema"}, {"schema", prompt_.schema}};
  } else {
    request["messages"] =
        Json::array({chat_message("system", prompt_.instructions), chat_message("user", message)});
    if (with_schema) {
      request["response_format"] = {
          {"type", "json_schema"},
          {"json_schema", {{"name", "memx_records"}, {"strict", true}, {"schema", prompt_.schema}}}};
    }
    // Ollama knows only the old name, and OpenAI's reasoning models only the new one.
    const char* limit = (quirks & kNewTokenLimitName) == 0 ? "max_tokens" : "max_completion_tokens";
    if (settings_.max_tokens) request[limit] = *settings_.max_tokens;
  }
  if (settings_.temperature) request["temperature"] = *settings_.temperature;
  return request;
}

Json Chat::post(const std::string& message) {
  while (true) {
    const unsigned quirks = quirks_;
    try {
      return service_.post(request_of(message, quirks));
    } catch (const Fault& fault) {
      const auto says = [&](const char* words) {
        return std::string_view(fault.what()).find(words) != std::string_view::npos;
      };
      unsigned needed = says("max_completion_tokens") ? kNewTokenLimitName : 0;
      if (says("response_format") || says("json_schema") || says("output_config") || says("output format")) {
        needed |= kNoSchema;
      }
      if (fault.kind != Fault::Kind::kBadRequest || (needed & ~quirks) == 0 || !service_.reserve_call())
        throw;
      quirks_ |= needed;
    }
  }
}

std::string Chat::ask(const std::string& message) {
  const Json reply = post(message);
  count_tokens(member(reply, "usage"), message);
  return text_of_reply(reply, settings_.protocol, service_.endpoint());
}

uint64_t Chat::estimate_input_tokens(std::string_view message) const {
  return estimate_tokens(prompt_.instructions) + estimate_tokens(message);
}

void Chat::count_tokens(const Json& usage, std::string_view message) {
  const auto count = [&](const char* key) { return count_of(member(usage, key)); };
  const bool anthropic = settings_.protocol == Protocol::kAnthropic;
  const uint64_t input = anthropic ? count("input_tokens") + count("cache_creation_input_tokens") +
                                         count("cache_read_input_tokens")
                                   : count("prompt_tokens");
  input_tokens_ += input;
  output_tokens_ += count(anthropic ? "output_tokens" : "completion_tokens");

  // Ollama and LM Studio drop what does not fit their context, and say nothing.
  constexpr uint64_t kSmallestContext = 1024;
  const uint64_t expected = estimate_input_tokens(message);
  if (input >= kSmallestContext && input < expected * 6 / 10 && !warned_of_clipping_.exchange(true)) {
    note(fmt::format("the LLM read {} tokens of about {}; raise its context length, or lower --batch-size",
                     input, expected));
  }
}

}  // namespace memx::llm
