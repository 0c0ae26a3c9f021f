#include "llm/chat.h"

#include <fmt/core.h>

#include "base/diagnostics.h"
#include "text/strings.h"

namespace memx::llm {
namespace {

using provider::count_of;
using provider::Fault;
using provider::Json;
using provider::member;
using provider::Protocol;
using provider::string_of;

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

// A string, or a list of blocks of which the thinking is left out.
std::string text_of_content(const Json& content) {
  if (!content.is_array()) return std::string(string_of(content));
  std::string words;
  for (const Json& block : content) words += string_of(block.is_string() ? block : member(block, "text"));
  return words;
}

void check_stop(std::string_view reason) {
  if (reason == "length" || reason == "max_tokens" || reason == "model_context_window_exceeded") {
    throw Fault(Fault::Kind::kTooLong, "the answer stopped at the token limit");
  }
  if (reason == "refusal") throw Fault(Fault::Kind::kUnusable, "the model refused");
  if (reason == "content_filter") throw Fault(Fault::Kind::kUnusable, "the server filtered the answer");
}

std::string openai_text(const Json& reply, const provider::Endpoint& endpoint) {
  const Json& choice = provider::first_item(member(reply, "choices"));
  const Json& message = member(choice, "message");
  if (const auto refusal = string_of(member(message, "refusal")); !refusal.empty()) {
    throw Fault(Fault::Kind::kUnusable, "the model refused: " + provider::printable(refusal, endpoint));
  }
  check_stop(string_of(member(choice, "finish_reason")));
  std::string words = text_of_content(member(message, "content"));
  // Some servers take a thinking model's whole answer for its thoughts.
  for (const char* key : {"reasoning_content", "reasoning"}) {
    const auto thoughts = string_of(member(message, key));
    if (text::trim(words).empty() && provider::parse_json(thoughts).is_object()) words = thoughts;
  }
  return words;
}

std::string anthropic_text(const Json& reply) {
  check_stop(string_of(member(reply, "stop_reason")));
  return text_of_content(member(reply, "content"));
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
  const std::string words = settings_.protocol == Protocol::kAnthropic
                                ? anthropic_text(reply)
                                : openai_text(reply, service_.endpoint());
  if (text::trim(words).empty()) throw Fault(Fault::Kind::kUnusable, "the answer is empty");
  return provider::without_key(words, service_.endpoint());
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
