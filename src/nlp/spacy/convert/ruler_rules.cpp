#include <map>

#include "nlp/spacy/convert/parts.h"
#include "nlp/spacy/format.h"
#include "nlp/spacy/labels.h"
#include "nlp/spacy/regex.h"
#include "nlp/spacy/string_table.h"

namespace memx::spacy::convert {
namespace {

Form form_of(std::string_view morphology) {
  const auto has = [&](std::string_view feature) {
    return morphology.find(feature) != std::string_view::npos;
  };
  if (has("VerbForm=Inf") || has("Degree=Pos")) return Form::kBase;
  if (has("Number=Sing")) return Form::kBaseIfNoun;
  return has("VerbForm=Fin") && has("Tense=Pres") && !has("Number=") ? Form::kBaseIfVerb : Form::kInflected;
}

Rule effects_of(const Value& attributes) {
  Rule rule;
  for (const auto& [key, value] : attributes.entries()) {
    const auto text = value.text();
    if (key.text() == "TAG") {
      rule.tag = index_in(kTagNames, text);
    } else if (key.text() == "POS") {
      rule.pos = index_in(kPosNames, text);
    } else if (key.text() == "DEP") {
      rule.dep = index_in(kDepNames, text);
    } else if (key.text() == "MORPH") {
      rule.form = static_cast<uint8_t>(form_of(text));
    } else {
      expect(key.text() == "LEMMA" && text.size() < rule.lemma.size(),
             "a rule sets an unsupported attribute");
      std::ranges::copy(text, rule.lemma.begin());
    }
  }
  return rule;
}

bool passes(const std::optional<Value>& test, std::string_view label) {
  if (!test) return true;
  if (!test->is_map()) return test->text() == label;
  const auto wanted = test->find("IN");
  const auto listed = (wanted ? *wanted : (*test)["NOT_IN"]).items();
  return wanted.has_value() == (std::ranges::find(listed, label, &Value::text) != listed.end());
}

// Turns each test inside out: for every value of an attribute, the rules that it passes.
class RuleCompiler {
 public:
  void add(Rule rule, const std::vector<Value>& tokens, size_t own) {
    expect(tokens.size() <= 2 && own < tokens.size() && rules_.size() < RuleMask::kMaxRules,
           "the rules are too long or too many");
    add_tests(tokens[own], &RuleMask::own);
    if (tokens.size() == 2) {
      add_tests(tokens[1 - own], &RuleMask::neighbour);
      rule.neighbour = own == 0 ? 1 : -1;
    }
    rules_.push_back(rule);
  }

  void write(nlp::ModelFileWriter& file) const {
    StringTable::Entries words;
    for (const auto& [word, mask] : by_word_) words.emplace(word, bytes_of(mask));
    file.add("ruler.rules", rules_);
    file.add("ruler.by_tag", by_tag_);
    file.add("ruler.by_dep", by_dep_);
    file.add("ruler.by_space", by_space_);
    file.add("ruler.by_any_word", std::array{by_any_word_});
    file.add("ruler.by_word", StringTable::build(words));
    file.add("ruler.patterns", patterns_);
    file.add("ruler.by_pattern", by_pattern_);
  }

 private:
  void add_tests(const Value& tests, RuleMask::Bits RuleMask::*side) {
    const auto pass = [&](RuleMask& mask) {
      (mask.*side).at(rules_.size() / 64) |= uint64_t{1} << rules_.size() % 64;
    };
    const auto tag = tests.find("TAG");
    const auto dep = tests.find("DEP");
    const auto space = tests.find("IS_SPACE");
    const auto lower = tests.find("LOWER");
    expect(
        std::ssize(tests.entries()) == std::ranges::count(std::array{!!tag, !!dep, !!space, !!lower}, true),
        "a rule tests an unsupported attribute");
    for (size_t i = 0; i < kTagNames.size(); ++i) {
      if (passes(tag, kTagNames.at(i))) pass(by_tag_.at(i));
    }
    for (size_t i = 0; i < kDepNames.size(); ++i) {
      if (passes(dep, kDepNames.at(i))) pass(by_dep_.at(i));
    }
    if (!space || !space->boolean()) pass(by_space_[0]);
    if (!space || space->boolean()) pass(by_space_[1]);
    if (!lower) {
      pass(by_any_word_);
    } else if (!lower->is_map()) {
      pass(by_word_[std::string(lower->text())]);
    } else if (const auto python = lower->find("REGEX")) {
      const std::string pattern = translate_pattern(python->text());
      const Regex check(pattern);
      append_field(patterns_, pattern);
      pass(by_pattern_.emplace_back());
    } else {
      for (const auto& word : (*lower)["IN"].items()) pass(by_word_[std::string(word.text())]);
    }
  }

  std::vector<Rule> rules_;
  std::array<RuleMask, kTagNames.size()> by_tag_;
  std::array<RuleMask, kDepNames.size()> by_dep_;
  std::array<RuleMask, 2> by_space_;
  RuleMask by_any_word_;
  std::map<std::string, RuleMask> by_word_;
  std::string patterns_;
  std::vector<RuleMask> by_pattern_;
};

}  // namespace

void add_attribute_ruler(const Folder& folder, nlp::ModelFileWriter& file) {
  RuleCompiler compiler;
  for (const auto& rule : folder.unpack("attribute_ruler/patterns").items()) {
    for (const auto& pattern : rule["patterns"].items()) {
      compiler.add(effects_of(rule["attrs"]), pattern.items(), rule["index"].number());
    }
  }
  compiler.write(file);
}

}  // namespace memx::spacy::convert
