#include "enrich/answers.h"

#include <sys/stat.h>

#include <fstream>

#include "base/atomic_file.h"
#include "base/diagnostics.h"
#include "base/error.h"
#include "base/xdg.h"

namespace memx::enrich {
namespace {

constexpr size_t kRecentAnswers = 1U << 16U;
constexpr std::chrono::days kAnswerLife{30};

// A file's first line: the format's version, and a checksum of the rest.
std::string heading_of(std::string_view answer) {
  return "memx-enrich-1 " + digest_of({answer}).hex();
}

std::optional<std::string> read_answer(const std::filesystem::path& file) {
  std::error_code missing;
  const auto written = std::filesystem::last_write_time(file, missing);
  if (missing || written + kAnswerLife < std::filesystem::file_time_type::clock::now()) return std::nullopt;
  std::ifstream stream(file);
  std::string heading;
  std::string answer;
  const bool is_whole =
      std::getline(stream, heading) && std::getline(stream, answer) && heading == heading_of(answer);
  return is_whole ? std::optional(answer) : std::nullopt;
}

}  // namespace

Answers::Answers(bool use_disk)
    : folder_(use_disk ? cache_folder() / "enrich" : ""), recent_(kRecentAnswers) {}

std::filesystem::path Answers::file_of(const Digest& question) const {
  const std::string name = question.hex();
  return folder_ / name.substr(0, 2) / name.substr(2);
}

std::optional<Json> Answers::find(const Digest& question) {
  if (const std::string* known = recent_.find(question)) return Json::parse(*known);
  auto answer = folder_.empty() ? std::nullopt : read_answer(file_of(question));
  if (!answer) return std::nullopt;
  return Json::parse(recent_[question] = std::move(*answer));
}

void Answers::keep(const Digest& question, const Json& answer) {
  const std::string& text = recent_[question] = answer.dump();
  if (folder_.empty()) return;
  try {
    AtomicFile file(file_of(question), S_IRUSR | S_IWUSR);
    file.write(heading_of(text) + '\n' + text + '\n');
    file.commit();
  } catch (const std::runtime_error& error) {
    folder_.clear();
    report(std::string("enrich goes on without its cache: ") + error.what());
  }
}

}  // namespace memx::enrich
