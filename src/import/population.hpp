#pragma once

#include <map>
#include <string>
#include <vector>

#include "import/readers/bot_record.hpp"

namespace palestra::darwinbots::files {

// The living bots of one species that have the same DNA. It holds no DNA, of which a saved world
// can have more than fits in memory: that is read again from the first of them.
struct Design {
  std::string species;
  std::int64_t offset = 0;  // of the first one's record
  bool plant = false;
  int length = 0;
  int count = 0;
  int generation = 0;  // the lowest among them
  std::string file;    // within the output folder, once it has been written
};

// A census of the bots in a .sim or a .dbo.
struct Population {
  void add(const BotRecord& bot);
  // Puts the commonest design first, and equally common ones in the order of the file. Nothing
  // may be added afterwards.
  void sort();

  std::vector<Design> designs;
  // How many of the bots in `designs` lose something on their way into a bot file.
  int with_unknown_tokens = 0, with_new_move = 0, with_inherited_memory = 0;
  int too_long = 0;  // left out, as no bot file may hold their DNA

 private:
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> index_;
};

// A bot file that loads as the bot's DNA. It has plain numbers for the sysvars, and their names in
// comments.
std::string design_text(const Design& design, const BotRecord& first);

// Shares out `founders` among designs in proportion to their counts, by largest remainders.
std::vector<int> share_out(int founders, const std::vector<const Design*>& designs);

}  // namespace palestra::darwinbots::files
