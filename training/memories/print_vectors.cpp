// For scripts/fit-memories: reads words, one a line, and prints the vector of each, or an empty line.
// Usage: print_vectors SPACY_MODEL
#include <fmt/format.h>

#include <iostream>

#include "models/locate.h"
#include "nlp/spacy/model.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give the name of a spaCy model");
  const memx::spacy::Model model(memx::models::locate_spacy(argv[1]), memx::kernels::Precision::kInt8);
  for (std::string word; std::getline(std::cin, word);) {
    const int32_t row = model.vector_row(word);
    fmt::print("{}\n", fmt::join(row < 0 ? std::span<const float>() : model.word_vector(row), " "));
  }
} catch (const std::exception& error) {
  std::cerr << "print_vectors: " << error.what() << '\n';
  return 2;
}
