#include "nlp/spacy/convert/parts.h"
#include "nlp/spacy/format.h"
#include "nlp/spacy/model.h"

namespace memx::spacy {

void convert_model(const std::filesystem::path& folder, const std::filesystem::path& file) {
  const convert::Folder source(folder);
  nlp::ModelFileWriter writer;
  try {
    convert::add_tokenizer(source, writer);
    convert::add_networks(source, convert::add_vocab(source, writer), writer);
    convert::add_attribute_ruler(source, writer);
    convert::add_lemmatizer(source, writer);
  } catch (const std::exception& error) {
    throw Error((folder / source.last_read()).string() + ": " + error.what() +
                "; memx reads spaCy's en_core_web_md and en_core_web_sm 3.8");
  }
  writer.write(file, kFormat);
}

}  // namespace memx::spacy
