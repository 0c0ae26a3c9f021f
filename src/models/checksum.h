#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace memx::models {

inline constexpr size_t kSha1Digits = 40;
inline constexpr size_t kSha256Digits = 64;

// A checksum is lower-case hex: a SHA-256 or, as the Hub gives for small files, the SHA-1 of
// the file as a git blob.
bool is_checksum(std::string_view text);

// The file's checksum, of the same kind as `like`.
std::string checksum_of(const std::filesystem::path& file, std::string_view like);

}  // namespace memx::models
