#pragma once

#include <string>

namespace palestra {

// Seconds in "90", "90s", "15m", "1.5h", "2d", "MM:SS", "HH:MM:SS" or Slurm's "D-HH", "D-HH:MM" and
// "D-HH:MM:SS". Throws InputError, which names the option.
double parse_duration(const std::string& option, const std::string& text);

// How long to play when Slurm ends the job in `seconds_left`: the rest is for publishing.
double seconds_to_play(double seconds_left);

}  // namespace palestra
