#pragma once

#include <functional>
#include <memory>

#include "enrich/options.h"
#include "record/record_sink.h"

namespace memx::enrich {

// Links entities to Wikipedia and Wikidata, and passes every record on in order. `next` must outlive the
// sink. `on_fallback` is called before it passes on records that a service was down for.
std::unique_ptr<RecordSink> make_enrich_sink(Options options, RecordSink& next,
                                             std::function<void()> on_fallback = {});

}  // namespace memx::enrich
