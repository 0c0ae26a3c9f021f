#pragma once

#include "base/output.h"
#include "base/terminal.h"
#include "record/record_sink.h"

namespace memx {

// The end of a chain for people: one short line a record, on standard output.
class PrettySink : public RecordSink {
 public:
  void write(Record&& record) override;
  void flush() override { output_.flush(); }
  void finish() override { output_.close(); }

 private:
  Output output_;
  bool coloured_ = wants_colour();
};

}  // namespace memx
