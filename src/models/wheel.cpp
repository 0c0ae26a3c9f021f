#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/output.h"
#include "models/download.h"
#include "models/install.h"
#include "models/pull.h"
#include "models/spacy_folders.h"
#include "net/url.h"

namespace memx::models {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSpacyReleases = "https://github.com/explosion/spacy-models/releases/download";
constexpr std::string_view kSpacyVersion = "3.8.0";

struct KnownWheel {
  std::string_view name;
  std::string_view sha256;
  uint64_t size;
};

constexpr std::array<KnownWheel, 2> kKnownWheels = {{
    {"en_core_web_md", "5e6329fe3fecedb1d1a02c3ea2172ee0fede6cea6e4aefb6a02d832dba78a310", 33'480'380},
    {"en_core_web_sm", "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85", 12'806'118},
}};

RemoteFile wheel_of(const std::string& name, const std::string& version, const PullOptions& options) {
  const std::string release = net::url_encode(name + "-" + version);
  RemoteFile wheel{.label = release + "-py3-none-any.whl", .checksum = options.sha256};
  wheel.request.url =
      net::join_url(options.mirror.empty() ? kSpacyReleases : options.mirror, release + "/" + wheel.label);
  if (!wheel.checksum.empty()) return wheel;

  const auto* known = std::ranges::find(kKnownWheels, name, &KnownWheel::name);
  if (known == kKnownWheels.end() || version != kSpacyVersion) {
    throw Error(fmt::format(
        "memx knows no model {} {}; it knows en_core_web_md and en_core_web_sm {}. Name a Hugging "
        "Face model as owner/model, or give another spaCy wheel's --sha256",
        name, version, kSpacyVersion));
  }
  wheel.checksum = known->sha256;
  wheel.size = known->size;
  return wheel;
}

// Only plain files are unpacked, and only below the folder.
void unpack(const fs::path& wheel, const fs::path& folder) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  const auto damaged = [&](const char* reason) {
    return Error(
        fmt::format("{} is damaged: {}", wheel.filename().string(), reason != nullptr ? reason : "?"));
  };
  std::vector<char> block(size_t{1} << 16);
  archive_read_support_format_zip(reader.get());
  int status = archive_read_open_filename(reader.get(), wheel.c_str(), block.size());
  archive_entry* entry = nullptr;
  while (status == ARCHIVE_OK && (status = archive_read_next_header(reader.get(), &entry)) == ARCHIVE_OK) {
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* stored_name = archive_entry_pathname(entry);
    const fs::path name = fs::path(stored_name != nullptr ? stored_name : "").lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..")
      throw damaged("a file in it lies outside it");

    fs::create_directories((folder / name).parent_path());
    Output output(folder / name);
    for (la_ssize_t size = 0; (size = archive_read_data(reader.get(), block.data(), block.size())) != 0;) {
      if (size < 0) throw damaged(archive_error_string(reader.get()));
      output.write({block.data(), static_cast<size_t>(size)});
    }
    output.close();
  }
  if (status != ARCHIVE_EOF) throw damaged(archive_error_string(reader.get()));
}

}  // namespace

Manifest pull_wheel(const std::string& name, std::string version, const PullOptions& options) {
  if (version.empty()) version = kSpacyVersion;
  const RemoteFile wheel = wheel_of(name, version, options);
  Installation installation;
  const fs::path scratch = installation.scratch_folder();
  net::Client client = download_client();
  download(client, wheel, scratch / wheel.label);
  unpack(scratch / wheel.label, scratch / "unpacked");

  const std::vector<fs::path> found = find_spacy_folders(scratch);
  if (found.size() != 1) throw Error(fmt::format("{} does not hold one spaCy model", wheel.label));
  fs::rename(found.front(), installation.folder());
  return installation.as_if_in(name, [&] { return install_spacy(installation, name); });
}

}  // namespace memx::models
