#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "models/download.h"

namespace memx::models {

// One revision of a repository on the Hugging Face Hub, as its own clients see it: through HF_ENDPOINT and
// HF_TOKEN, with the files in their cache, and from that cache alone under HF_HUB_OFFLINE.
class HubRepository {
 public:
  // A branch or tag is resolved once, so that every file comes from one commit.
  HubRepository(std::string name, const std::string& revision, std::string endpoint);

  const std::string& commit() const { return commit_; }

  // False if the repository has no such file. A `sha256` overrules the Hub's own checksum.
  bool fetch(std::string_view file, const std::filesystem::path& target, std::string_view sha256 = "");

 private:
  net::Request request_for(std::string_view revision, std::string_view file) const;
  net::Response head(std::string_view revision, std::string_view file);
  std::optional<RemoteFile> describe(std::string_view file);
  std::optional<RemoteFile> describe_cached(std::string_view file) const;
  [[noreturn]] void refuse(const net::Response& reply) const;

  std::string name_;
  std::string endpoint_;
  std::string token_;
  std::filesystem::path cache_;
  bool offline_;
  net::Client client_ = download_client();
  std::string commit_;
};

}  // namespace memx::models
