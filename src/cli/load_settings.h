#pragma once

#include "cli/command_line.h"
#include "cli/settings.h"
#include "cli/verb.h"

namespace memx::cli {

// A flag outranks a MEMX_* variable, that the config file, and that the option's preset.
Settings load_settings(const Verb& verb, const CommandLine& line);

}  // namespace memx::cli
