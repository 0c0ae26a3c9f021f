#pragma once

#include <filesystem>
#include <string_view>

namespace memx {

// The variable's value; empty if it is not set.
std::string_view environment(const char* name);

// memx's own folder under each XDG base folder. It may not exist yet.
std::filesystem::path config_folder();
std::filesystem::path data_folder();
std::filesystem::path cache_folder();

std::filesystem::path home_folder();

}  // namespace memx
