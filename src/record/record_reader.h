#pragma once

#include <optional>
#include <string_view>

#include "base/input_files.h"
#include "record/record.h"
#include "record/record_sink.h"

namespace memx {

// Writes each record of the files to the sink, and flushes it whenever the input is idle. Bad lines are
// reported. Unknown fields and kinds are kept in Record::unknown. The caller finishes the sink.
void read_records(const FileList& files, RecordSink& sink);

// The same, with something else to do in place of flushing.
void read_records(const FileList& files, RecordSink& sink, const IdleHandler& on_idle);

// Nothing if the text is not a record.
std::optional<Record> parse_record(std::string_view json);

}  // namespace memx
