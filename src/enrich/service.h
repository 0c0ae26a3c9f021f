#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "enrich/json.h"
#include "enrich/pace.h"
#include "net/http.h"

namespace memx::enrich {

// One web service that answers GET with JSON. When it fails, that is reported once and it is left alone for
// a while.
class Service {
 public:
  // `pace` may be shared with other services, and must outlive this one.
  Service(std::string title, std::string url, std::string_view contact, Pace& pace);

  // Nothing if the service is down, or if the reply does not pass `is_answer`.
  std::optional<Json> get(std::string_view query, const std::function<bool(const Json&)>& is_answer);

  const std::string& url() const { return url_; }

 private:
  net::Response send(const net::Request& request);
  void fail(std::string_view reason);

  std::string title_;
  std::string url_;
  Pace& pace_;
  net::Client client_;
  std::chrono::steady_clock::time_point down_until_;
  bool reported_ = false;
};

}  // namespace memx::enrich
