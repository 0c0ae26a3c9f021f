#include "enrich/answers.h"

#include "base/checked_line.h"
#include "base/diagnostics.h"
#include "base/error.h"
#include "base/xdg.h"

namespace memx::enrich {
namespace {

constexpr std::string_view kCacheFormat = "memx-enrich-1";
constexpr size_t kRecentAnswers = 1U << 16U;
constexpr std::chrono::days kAnswerLife{30};

std::optional<std::string> read_answer(const std::filesystem::path& file) {
  std::error_code missing;
  const auto written = std::filesystem::last_write_time(file, missing);
  if (missing || written + kAnswerLife < std::filesystem::file_time_type::clock::now()) return std::nullopt;
  return read_checked_line(file, kCacheFormat);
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
    write_checked_line(file_of(question), kCacheFormat, text);
  } catch (const std::runtime_error& error) {
    folder_.clear();
    report(std::string("enrich goes on without its cache: ") + error.what());
  }
}

}  // namespace memx::enrich
