#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "base/error.h"
#include "net/http.h"
#include "provider/endpoint.h"
#include "provider/json.h"

namespace memx::provider {

// Why a call gave nothing of use. The message is for the user, and never holds the key.
class Fault : public Error {
 public:
  enum class Kind : uint8_t {
    kPassing,     // the same call may succeed later
    kTooLong,     // a smaller one may
    kBadRequest,  // the server objects to something in it
    kUnusable,    // a refusal, or a reply that is no answer
    kFatal,       // no call can succeed until the user acts
  };

  Fault(Kind what, const std::string& message) : Error(message), kind(what) {}

  Kind kind;
  std::optional<std::chrono::milliseconds> wait;  // that the server asks for
};

// What is wrong with a reply whose status is not 2xx, or whose body holds an error all the same.
std::optional<Fault> fault_of(const net::Response& response, const Json& body, const Endpoint& endpoint);

// A server's words made fit for a message: on one short line, without the key or any other secret.
std::string printable(std::string_view words, const Endpoint& endpoint);

// A local server's key is often a plain word, such as "test", which is no secret and may be in a quote.
std::string without_key(std::string_view words, const Endpoint& endpoint, size_t shortest_key = 12);

}  // namespace memx::provider
