#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// An entry of a cache: a file that only its user can read, with one line of text under a heading. The heading
// names the format and its version, and holds the line's checksum.
namespace memx {

// Nothing if the file is missing, damaged or of another format.
std::optional<std::string> read_checked_line(const std::filesystem::path& file, std::string_view format);

void write_checked_line(const std::filesystem::path& file, std::string_view format, const std::string& line);

}  // namespace memx
