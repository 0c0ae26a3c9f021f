#pragma once

#include "cli/option.h"
#include "cli/settings.h"
#include "pipeline/extractor.h"

// The options of every verb that extracts.
namespace memx::cli {

OptionGroup selection_options();
OptionGroup stage_options();

// Needs both groups. Where the default model is missing, it reports that and goes on without it.
Extractor make_extractor(const Settings& settings);

}  // namespace memx::cli
