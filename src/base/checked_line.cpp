#include "base/checked_line.h"

#include <sys/stat.h>

#include <fstream>

#include "base/atomic_file.h"
#include "base/digest.h"

namespace memx {
namespace {

std::string heading_of(std::string_view format, std::string_view line) {
  return std::string(format) + ' ' + digest_of({line}).hex();
}

}  // namespace

std::optional<std::string> read_checked_line(const std::filesystem::path& file, std::string_view format) {
  std::ifstream stream(file);
  std::string heading;
  std::string line;
  if (!std::getline(stream, heading) || !std::getline(stream, line) || heading != heading_of(format, line)) {
    return std::nullopt;
  }
  return line;
}

void write_checked_line(const std::filesystem::path& file, std::string_view format, const std::string& line) {
  AtomicFile output(file, S_IRUSR | S_IWUSR);
  output.write(heading_of(format, line) + '\n' + line + '\n');
  output.commit();
}

}  // namespace memx
