#pragma once

#include <string>

#include "base/output.h"
#include "record/record.h"

namespace memx {

// Where records go. A filter is a sink that writes to the next one, and passes on flush() and finish().
class RecordSink {
 public:
  virtual ~RecordSink() = default;

  virtual void write(Record&& record) = 0;

  // The input is idle: hand on whatever can be.
  virtual void flush() = 0;

  // The input has ended.
  virtual void finish() = 0;
};

// The end of a chain: one JSON object a line.
class JsonlSink : public RecordSink {
 public:
  JsonlSink() = default;  // standard output
  explicit JsonlSink(const std::filesystem::path& file) : output_(file) {}

  void write(Record&& record) override;
  void flush() override { output_.flush(); }
  void finish() override { output_.close(); }

 private:
  Output output_;
  std::string line_;
};

}  // namespace memx
