#pragma once

#include <span>

#include "core/worlds/darwinbots/breeding/bot_text.hpp"

namespace palestra::darwinbots {

// Puts some of a donor's genes, numbered from 0, into the host before its gene `place`. They keep
// their comments, and their words where those mean the same in the host. Each is credited to
// `name`, and its private cells are moved clear of those that the host's other genes use. With no
// name the donor is the host's own kin, and the genes go in as they are.
void graft(BotText& host, std::size_t place, const BotText& donor,
           std::span<const std::size_t> genes, const std::string& name);

// Whether a cell is a bot's own to use: the world does not read, write or hand it down.
bool is_private_cell(int cell);

}  // namespace palestra::darwinbots
