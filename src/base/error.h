#pragma once

#include <stdexcept>

namespace memx {

// A failure that ends the run with status 2. The message is for the user and names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace memx
