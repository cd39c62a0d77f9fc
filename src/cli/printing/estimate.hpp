#pragma once

#include "run/estimate.hpp"

namespace palestra {

// To standard output.
void print_estimate(const CostEstimate& cost);

// "--ntasks=64 --time=02:00:00 --mem-per-cpu=300M"
std::string sbatch_options(const CostEstimate& cost);

}  // namespace palestra
