#pragma once

#include <utility>

#include "record/record_sink.h"
#include "resolve/resolve.h"

namespace memx::resolve {

// Holds every record until the input ends, since the last can change the first.
class ResolveSink : public RecordSink {
 public:
  ResolveSink(Options options, RecordSink& next)
      : options_(std::move(options)), resolver_(options_), next_(next) {}

  void write(Record&& record) override { resolver_.add(record); }
  void flush() override {}

  void finish() override {
    resolver_.finish([&](Record&& resolved, std::span<const uint32_t>) { next_.write(std::move(resolved)); });
    next_.finish();
  }

 private:
  Options options_;
  Resolver resolver_;
  RecordSink& next_;
};

}  // namespace memx::resolve
