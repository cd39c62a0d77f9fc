#pragma once

#include "cli/command.hpp"
#include "run/replay.hpp"

namespace palestra {

// The option --match, for a command whose operand is a results file.
Option match_option(const std::string& by_default);

// The round that --match and --round name. It warns if another engine played it.
Replay stored_round(const Context& context, const Arguments& arguments,
                    const std::string& default_match);

}  // namespace palestra
