#pragma once

#include <memory>

#include "enrich/options.h"
#include "record/record_sink.h"

namespace memx::enrich {

// Links entities to Wikipedia and Wikidata, and passes every record on in order. `next` must outlive the
// sink.
std::unique_ptr<RecordSink> make_enrich_sink(Options options, RecordSink& next);

}  // namespace memx::enrich
