#include "core/tournament/job.hpp"

namespace palestra {

const SettingTable& tournament_table() {
  static const SettingTable table = {
      Setting::choice(
          "format", "contest",
          {"contest", "round-robin", "gauntlet", "swiss", "ladder", "cup", "hill", "survival"},
          "who meets whom"),
      Setting::integer("replicates", 1, 1, 1e6,
                       "times the whole tournament is played, under independent seeds"),
      Setting::texts("order", {}, "last season's ladder, or the seeding of a swiss, cup or hill"),
      Setting::texts("challengers", {}, "in a gauntlet, the species that meet all the others"),
      Setting::integer("stages", 0, 0, 1000, "of a swiss; 0 is ceil(log2 N) + 1 for N entrants"),
      Setting::flag("groups", false, "a cup starts with groups of 4, whose best two go on"),
  };
  return table;
}

}  // namespace palestra
