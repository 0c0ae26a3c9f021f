#pragma once

#include <string_view>
#include <vector>

#include "input/json/json.h"

namespace memx {

// A message in a conversation where edits and retries make a tree.
struct TreeNode {
  std::string_view id;
  std::string_view parent;
  double time;
  JsonView message;
};

// The nodes from the root to the one named, or if there is none, to the newest leaf.
std::vector<const TreeNode*> shown_branch(const std::vector<TreeNode>& nodes, std::string_view last);

}  // namespace memx
