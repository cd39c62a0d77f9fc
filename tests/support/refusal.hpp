#pragma once

#include <string>

#include "core/base/error.hpp"

namespace palestra {

// The message of the InputError that `action` throws, or "" if it throws none.
template <class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace palestra
