#include "record/record_sink.h"

#include "record/json_writer.h"

namespace memx {

void JsonlSink::write(Record&& record) {
  line_.clear();
  append_json(line_, record);
  line_ += '\n';
  output_.write(line_);
}

}  // namespace memx
