#include "input/json/branch.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace memx {
namespace {

std::string_view newest_leaf(const std::vector<TreeNode>& nodes) {
  std::unordered_set<std::string_view> parents;
  for (const auto& node : nodes) parents.insert(node.parent);
  const TreeNode* newest = nullptr;
  for (const auto& node : nodes) {
    if (!parents.contains(node.id) && (newest == nullptr || node.time >= newest->time)) newest = &node;
  }
  return newest != nullptr ? newest->id : nodes.back().id;
}

}  // namespace

std::vector<const TreeNode*> shown_branch(const std::vector<TreeNode>& nodes, std::string_view last) {
  if (nodes.empty()) return {};
  std::unordered_map<std::string_view, const TreeNode*> unvisited;
  for (const auto& node : nodes) unvisited[node.id] = &node;
  std::vector<const TreeNode*> branch;
  // Taking each node out ends a cycle.
  for (auto found = unvisited.extract(unvisited.contains(last) ? last : newest_leaf(nodes)); !found.empty();
       found = unvisited.extract(branch.back()->parent)) {
    branch.push_back(found.mapped());
  }
  std::ranges::reverse(branch);
  return branch;
}

}  // namespace memx
