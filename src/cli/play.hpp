#pragma once

#include "cli/command.hpp"
#include "job/load_job.hpp"
#include "store/summary.hpp"

// What the commands that play share: all but where the job comes from.
namespace palestra {

std::vector<Option> play_options();
// The option --preset, for a command that makes its job of species files.
Option preset_option();
// Whether the options ask for the run itself, and not only about it.
bool writes_results(const Arguments& arguments);

using PrintResults = std::function<void(const Summary&)>;

// Loads the job with the options' overrides, plays what is missing from the output, publishes it
// and prints the results: by default, who won.
int play(Context& context, const Arguments& arguments, JobRequest request,
         const PrintResults& print = {});

}  // namespace palestra
