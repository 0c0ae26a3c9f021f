#include "cli/extractor_options.h"

#include <algorithm>

#include "base/diagnostics.h"
#include "models/locate.h"
#include "pipeline/ordered_pool.h"
#include "record/fields.h"
#include "record/vocabulary.h"
#include "stages/registry.h"
#include "text/unicode.h"

namespace memx::cli {
namespace {

constexpr uint64_t kMaxJobs = 1024;

std::vector<std::string> entity_types_of(const Settings& settings) {
  std::vector<std::string> types;
  for (const auto& type : settings.list("entity-types")) types.push_back(text::lower(type));
  return types;
}

Selection selection_of(const Settings& settings) {
  const auto& kinds = settings.list("kinds");
  const auto has_kind = [&](std::string_view kind) {
    return std::count(kinds.begin(), kinds.end(), kind) > 0;
  };
  return {
      .entities = has_kind("entity"),
      .memories = has_kind("memory"),
      .relations = has_kind("relation"),
      .entity_types = entity_types_of(settings),
      .memory_types = settings.list("memory-types"),
      .min_importance = settings.text("min-importance"),
      .min_confidence = settings.share("min-confidence"),
      .min_entity_confidence = settings.share("min-entity-confidence"),
      .context = settings.count("context"),
      .keep_rejected = settings.given("rejected"),
  };
}

std::vector<std::unique_ptr<Stage>> stages_of(const Settings& settings) {
  const StageSettings stage_settings{
      .spacy_model = settings.text("spacy-model"),
      .precision =
          settings.text("precision") == "float32" ? kernels::Precision::kFloat32 : kernels::Precision::kInt8,
      .gazetteers = settings.list("gazetteer"),
      .entity_types = entity_types_of(settings),
  };
  const auto& names = settings.list("stages");
  std::vector<std::unique_ptr<Stage>> stages;
  for (const auto& name : names) {
    if (std::count(names.begin(), names.end(), name) > 1)
      throw Error("--stages: '" + name + "' is named twice");
    try {
      stages.push_back(make_stage(name, stage_settings));
    } catch (const models::MissingModel& missing) {
      if (settings.given("stages") || settings.given("spacy-model") || is_strict()) throw;
      report(missing.what());
      note("going on with the rules stage alone");
    }
  }
  return stages;
}

}  // namespace

OptionGroup selection_options() {
  return {
      "What to keep",
      {
          {.name = "kinds",
           .takes = Takes::kList,
           .value = "KINDS",
           .help = "Write only these kinds of record.",
           .preset = "entity,memory,relation",
           .choices = {kKindNames.begin(), kKindNames.end()}},
          {.name = "memory-types",
           .takes = Takes::kList,
           .value = "TYPES",
           .help = "Write only memories of these types.",
           .choices = {kMemoryTypes.begin(), kMemoryTypes.end()}},
          {.name = "entity-types",
           .takes = Takes::kList,
           .value = "TYPES",
           .help = "Write only entities of these types. The usual ones are person, organization, location, "
                   "product, event, work, group, email and url."},
          {.name = "min-importance",
           .takes = Takes::kText,
           .value = "LEVEL",
           .help = "Reject memories of less importance.",
           .choices = {kImportances.begin(), kImportances.end()}},
          {.name = "min-confidence",
           .takes = Takes::kShare,
           .value = "X",
           .help = "Reject memories and relations of less confidence.",
           .preset = "0.7"},
          {.name = "min-entity-confidence",
           .takes = Takes::kShare,
           .value = "X",
           .help = "Reject entities of less confidence.",
           .preset = "0.5"},
          {.name = "rejected",
           .takes = Takes::kFile,
           .value = "FILE",
           .help = "Write the rejected candidates to FILE, each with its reason."},
          {.name = "context",
           .takes = Takes::kCount,
           .value = "N",
           .help = "Add the N characters before and after each piece of evidence."},
      }};
}

OptionGroup stage_options() {
  return {
      "Stages",
      {
          {.name = "stages",
           .takes = Takes::kList,
           .value = "NAMES",
           .help = "Run these stages, in this order.",
           .preset = "spacy,rules",
           .choices = stage_names()},
          {.name = "merge",
           .takes = Takes::kText,
           .value = "STRATEGY",
           .help = "Combine the stages' candidates this way. With union, all are written. With confidence, "
                   "each span has one winner. With cascade, a stage counts only where those before it "
                   "found nothing.",
           .preset = "confidence",
           .choices = {kMergeNames.begin(), kMergeNames.end()}},
          {.name = "gazetteer",
           .takes = Takes::kFiles,
           .value = "FILE",
           .help = "Give the rules stage your own list of names. May be repeated."},
          {.name = "spacy-model",
           .takes = Takes::kFile,
           .value = "MODEL",
           .help = "Use this spaCy model: an installed name, or a folder.",
           .preset = models::kDefaultSpacy},
          {.name = "precision",
           .takes = Takes::kText,
           .value = "TYPE",
           .help = "Run the models in this arithmetic.",
           .preset = "int8",
           .choices = {"int8", "float32"}},
          {.name = "jobs",
           .takes = Takes::kCount,
           .value = "N",
           .help = "Work on N threads, in place of one for each core. The output is the same.",
           .least = 1,
           .letter = 'j'},
      }};
}

Extractor make_extractor(const Settings& settings) {
  const auto* merge = std::find(kMergeNames.begin(), kMergeNames.end(), settings.text("merge"));
  const size_t jobs = settings.given("jobs") ? std::min(settings.count("jobs"), kMaxJobs) : available_cores();
  return {stages_of(settings), static_cast<Merge>(merge - kMergeNames.begin()), selection_of(settings), jobs};
}

}  // namespace memx::cli
