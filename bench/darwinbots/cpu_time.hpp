#pragma once

#include <ctime>

namespace palestra::darwinbots {

inline double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace palestra::darwinbots
