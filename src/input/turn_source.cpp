#include "input/turn_source.h"

#include "input/encoding.h"
#include "input/turn_builder.h"
#include "input/turn_keys.h"
#include "input/turn_reader.h"

namespace memx {
namespace {

const TurnReader& choose_reader(ByteStream& stream, std::string_view format) {
  for (const TurnReader* reader : turn_readers()) {
    if (format.empty() ? reader->recognises(stream) : reader->name() == format) return *reader;
  }
  throw UnreadableFile("not a format that memx reads; name one with --format");
}

}  // namespace

TurnSource turns_of_files(FileList files, InputSettings settings) {
  check_encoding(settings.encoding);
  TurnKeys keys(settings);
  return [files = std::move(files), settings = std::move(settings), keys = std::move(keys)](
             const TurnHandler& emit, const IdleHandler& on_idle) {
    TurnBuilder builder(settings);
    read_files(files, on_idle, [&](ByteStream& bytes) {
      std::optional<ByteStream> decoded;
      if (auto source = decode(bytes, settings.encoding)) decoded.emplace(bytes.name(), std::move(source));
      ByteStream& stream = decoded ? *decoded : bytes;
      const std::string file = valid_utf8(stream.name());
      choose_reader(stream, settings.format).read(stream, keys, [&](RawTurn&& raw) {
        if (auto turn = builder.build(std::move(raw), file)) emit(std::move(*turn));
      });
    });
  };
}

}  // namespace memx
