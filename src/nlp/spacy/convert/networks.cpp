#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "nlp/kernels/convolution.h"
#include "nlp/kernels/linear.h"
#include "nlp/spacy/convert/parts.h"
#include "nlp/spacy/format.h"
#include "nlp/spacy/labels.h"

namespace memx::spacy::convert {
namespace {

using Floats = std::vector<float>;
constexpr size_t kPieces = kernels::kConvolutionPieces;

// The layers of one of thinc's models, found by their kind and their order within it.
class Network {
 public:
  explicit Network(const Value& model) {
    const auto nodes = model["nodes"].items();
    const auto parameters = model["params"].items();
    const auto attributes = model["attrs"].items();
    for (size_t i = 0; i < nodes.size(); ++i) {
      layers_[std::string(nodes[i]["name"].text())].push_back({parameters.at(i), attributes.at(i)});
    }
  }

  // A `size` of 0 accepts any.
  Floats parameter(const std::string& kind, size_t index, std::string_view name, size_t size) const {
    const Value array = layer(kind, index).parameters[name];
    const auto bytes = array["data"].text();
    Floats values(bytes.size() / sizeof(float));
    expect(array["type"].text() == "<f4" && !values.empty() && (size == 0 || values.size() == size),
           "a " + kind + " layer has an unsupported shape");
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(float));
    expect(std::ranges::all_of(values, [](float value) { return std::abs(value) < 1e4F; }),
           "its weights are damaged");
    return values;
  }

  uint64_t attribute(const std::string& kind, size_t index, std::string_view name) const {
    return Value::parse(layer(kind, index).attributes[name].text()).number();
  }

  size_t count(const std::string& kind) const { return layers_.contains(kind) ? layers_.at(kind).size() : 0; }

 private:
  struct Layer {
    Value parameters;
    Value attributes;
  };

  const Layer& layer(const std::string& kind, size_t index) const {
    expect(index < count(kind), "it lacks a " + kind + " layer");
    return layers_.at(kind)[index];
  }

  std::map<std::string, std::vector<Layer>> layers_;
};

// thinc keeps the pieces of a maxout unit together. The kernels want each piece of all `units` together.
Floats group_by_piece(const Floats& values, size_t units, size_t pieces, size_t row_size) {
  Floats grouped(values.size());
  for (size_t row = 0; row < values.size() / row_size; ++row) {
    const size_t within = row % (units * pieces);
    const size_t to = row - within + within % pieces * units + within / pieces;
    std::copy_n(&values[row * row_size], row_size, &grouped[to * row_size]);
  }
  return grouped;
}

void add_layer(nlp::ModelFileWriter& file, const std::string& name, const Floats& weights, size_t inputs,
               const Floats& bias, decltype(kernels::pack_linear) pack = kernels::pack_linear) {
  for (const auto precision : {kernels::Precision::kInt8, kernels::Precision::kFloat32}) {
    file.add(layer_section(name, precision),
             pack({weights.data(), weights.size() / inputs, inputs}, bias, precision));
  }
}

void add_dense(nlp::ModelFileWriter& file, const std::string& name, const Network& network,
               const std::string& kind, size_t index, size_t outputs, size_t inputs) {
  add_layer(file, name, network.parameter(kind, index, "W", outputs * inputs), inputs,
            network.parameter(kind, index, "b", outputs));
}

void add_maxout(nlp::ModelFileWriter& file, const std::string& name, const Network& network, size_t index,
                size_t inputs, decltype(kernels::pack_linear) pack) {
  const auto grouped = [&](std::string_view parameter, size_t row_size) {
    return group_by_piece(network.parameter("maxout", index, parameter, kTokenWidth * kPieces * row_size),
                          kTokenWidth, kPieces, row_size);
  };
  add_layer(file, name, grouped("W", inputs), inputs, grouped("b", 1), pack);
  file.add(name + ".gain", network.parameter("layernorm", index, "G", kTokenWidth));
  file.add(name + ".bias", network.parameter("layernorm", index, "b", kTokenWidth));
}

void add_encoder(nlp::ModelFileWriter& file, const std::string& component, const Network& network,
                 size_t tables, size_t vector_width) {
  expect(network.count("hashembed") == tables && network.count("maxout") == 1 + kEncoderDepth,
         "its encoder has an unsupported shape");
  std::vector<uint32_t> seeds;
  for (size_t table = 0; table < tables; ++table) {
    const auto rows = network.parameter("hashembed", table, "E", 0);
    expect(network.attribute("hashembed", table, "column") == table && rows.size() % kTokenWidth == 0,
           "its embeddings have an unsupported shape");
    seeds.push_back(static_cast<uint32_t>(network.attribute("hashembed", table, "seed")));
    file.add(component + ".table" + std::to_string(table), rows);
  }
  file.add(component + ".seeds", seeds);
  if (vector_width != 0) {
    add_layer(file, component + ".vector",
              network.parameter("static_vectors", 0, "W", kTokenWidth * vector_width), vector_width, {});
  }
  add_maxout(file, component + ".mix", network, 0, (tables + (vector_width != 0 ? 1 : 0)) * kTokenWidth,
             kernels::pack_linear);
  for (size_t depth = 0; depth < kEncoderDepth; ++depth) {
    add_maxout(file, component + ".layer" + std::to_string(depth), network, 1 + depth, 3 * kTokenWidth,
               kernels::pack_convolution);
  }
}

void add_move_network(nlp::ModelFileWriter& file, const std::string& component, const Network& network,
                      size_t slots, const std::vector<Move>& moves) {
  const auto grouped = [&](std::string_view parameter, size_t count, size_t row_size) {
    return group_by_piece(
        network.parameter("precomputable_affine", 0, parameter, count * kSlotWidth * row_size), kHiddenWidth,
        2, row_size);
  };
  // The hidden layer's bias goes with the first slot, whether or not a token fills it.
  Floats bias = grouped("b", 1, 1);
  bias.resize(slots * kSlotWidth);
  Floats empty_slots = grouped("pad", slots, 1);
  std::ranges::transform(empty_slots, bias, empty_slots.begin(), std::plus<>());
  file.add(component + ".moves", moves);
  file.add(component + ".empty_slots", empty_slots);
  add_layer(file, component + ".slots", grouped("W", slots, kHiddenWidth), kHiddenWidth, bias);
  add_dense(file, component + ".output", network, "linear", 0, moves.size(), kHiddenWidth);
  add_dense(file, component + ".project", network, "linear", 1, kHiddenWidth, kTokenWidth);
}

// In the order of the output layer: by action, then by falling frequency, then by falling label. Each of
// the five actions from `first_action` must occur.
std::vector<Move> read_moves(const Value& source, std::span<const std::string_view> labels,
                             int first_action) {
  const auto actions = nlohmann::json::parse(source["moves"].text());
  std::vector<Move> moves;
  for (int action = first_action; action < first_action + 5; ++action) {
    std::vector<std::pair<int64_t, std::string>> ranked;
    for (const auto& item : actions.at(std::to_string(action)).items()) {
      ranked.emplace_back(item.value().get<int64_t>(), item.key());
    }
    expect(!ranked.empty(), "it lacks a kind of move");
    std::ranges::sort(ranked, std::greater<>());
    for (const auto& [frequency, label] : ranked) {
      Move& move = moves.emplace_back(Move{static_cast<uint8_t>(action)});
      const size_t bars = label.find("||");
      if (!label.empty()) move.label = index_in(labels, label.substr(0, bars));
      if (bars != std::string::npos) move.head_label = index_in(labels, label.substr(bars + 2));
    }
  }
  expect(moves.size() <= kMaxMoves, "it has too many moves");
  return moves;
}

}  // namespace

void add_networks(const Folder& folder, size_t vector_width, nlp::ModelFileWriter& file) {
  add_encoder(file, "tok2vec", Network(folder.unpack("tok2vec/model")), 6, vector_width);

  const auto tags =
      nlohmann::json::parse(folder.read("tagger/cfg")).at("labels").get<std::vector<std::string>>();
  expect(std::ranges::equal(tags, kTagNames), "its tags are not those of the English models");
  add_dense(file, "tagger.output", Network(folder.unpack("tagger/model")), "softmax", 0, tags.size(),
            kTokenWidth);

  const auto parser_moves = read_moves(folder.unpack("parser/moves"), kDepNames, 0);
  add_move_network(file, "parser", Network(folder.unpack("parser/model")), kParserSlots, parser_moves);

  const auto entity_moves = read_moves(folder.unpack("ner/moves"), kLabelNames, 1);
  const Network recogniser(folder.unpack("ner/model"));
  add_encoder(file, "ner", recogniser, 4, vector_width);
  add_move_network(file, "ner", recogniser, kRecogniserSlots, entity_moves);
}

}  // namespace memx::spacy::convert
