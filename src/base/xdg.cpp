#include "base/xdg.h"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace memx {
namespace {

std::filesystem::path xdg_folder(const char* variable, std::string_view under_home) {
  // The specification says to ignore a relative path.
  const std::filesystem::path base = environment(variable);
  return (base.is_absolute() ? base : home_folder() / under_home) / "memx";
}

}  // namespace

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::filesystem::path home_folder() {
  if (const auto home = environment("HOME"); !home.empty()) return home;
  const passwd* user = getpwuid(getuid());
  return user == nullptr ? "/" : user->pw_dir;
}

std::filesystem::path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path data_folder() {
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

std::filesystem::path cache_folder() {
  return xdg_folder("XDG_CACHE_HOME", ".cache");
}

}  // namespace memx
