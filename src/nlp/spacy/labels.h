#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "nlp/spacy/doc.h"

// spaCy's names for the values in doc.h, in the same order.
namespace memx::spacy {

// clang-format off
constexpr std::array<std::string_view, 18> kPosNames = {
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT",
    "SCONJ", "SYM", "VERB", "X", "SPACE"};

constexpr std::array<std::string_view, 50> kTagNames = {
    "$", "''", ",", "-LRB-", "-RRB-", ".", ":", "ADD", "AFX", "CC", "CD", "DT", "EX", "FW", "HYPH", "IN", "JJ",
    "JJR", "JJS", "LS", "MD", "NFP", "NN", "NNP", "NNPS", "NNS", "PDT", "POS", "PRP", "PRP$", "RB", "RBR",
    "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB", "XX",
    "_SP", "``"};

constexpr std::array<std::string_view, 45> kDepNames = {
    "ROOT", "acl", "acomp", "advcl", "advmod", "agent", "amod", "appos", "attr", "aux", "auxpass", "case",
    "cc", "ccomp", "compound", "conj", "csubj", "csubjpass", "dative", "dep", "det", "dobj", "expl", "intj",
    "mark", "meta", "neg", "nmod", "npadvmod", "nsubj", "nsubjpass", "nummod", "oprd", "parataxis", "pcomp",
    "pobj", "poss", "preconj", "predet", "prep", "prt", "punct", "quantmod", "relcl", "xcomp"};

constexpr std::array<std::string_view, 18> kLabelNames = {
    "CARDINAL", "DATE", "EVENT", "FAC", "GPE", "LANGUAGE", "LAW", "LOC", "MONEY", "NORP", "ORDINAL", "ORG",
    "PERCENT", "PERSON", "PRODUCT", "QUANTITY", "TIME", "WORK_OF_ART"};
// clang-format on

constexpr std::string_view name_of(Pos pos) {
  return kPosNames.at(static_cast<size_t>(pos));
}
constexpr std::string_view name_of(Tag tag) {
  return kTagNames.at(static_cast<size_t>(tag));
}
constexpr std::string_view name_of(Dep dep) {
  return kDepNames.at(static_cast<size_t>(dep));
}
constexpr std::string_view name_of(Label label) {
  return kLabelNames.at(static_cast<size_t>(label));
}

}  // namespace memx::spacy
