#include "models/checksum.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <fstream>
#include <memory>
#include <vector>

#include "base/error.h"

namespace memx::models {

bool is_checksum(std::string_view text) {
  return (text.size() == kSha1Digits || text.size() == kSha256Digits) &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string checksum_of(const std::filesystem::path& file, std::string_view like) {
  const bool git_blob = like.size() == kSha1Digits;
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit_ex(hash.get(), git_blob ? EVP_sha1() : EVP_sha256(), nullptr);
  if (git_blob) {
    const std::string header = fmt::format("blob {}", std::filesystem::file_size(file));
    EVP_DigestUpdate(hash.get(), header.c_str(), header.size() + 1);
  }

  std::ifstream input(file, std::ios::binary);
  std::vector<char> block(size_t{1} << 18);
  while (input.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0) {
    EVP_DigestUpdate(hash.get(), block.data(), input.gcount());
  }
  if (!input.eof()) throw Error(fmt::format("cannot read {}", file.string()));

  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  EVP_DigestFinal_ex(hash.get(), digest.data(), &size);
  return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + size, ""));
}

}  // namespace memx::models
