#include "job/darwinbots/gset_file.hpp"

#include "core/base/text.hpp"
#include "job/darwinbots/text_items.hpp"

namespace palestra::darwinbots::files {
namespace {

constexpr double kOurRateFactor = 1071;

void read_rate_factor(TextItems& in, const Settings& world, const std::string& of,
                      Diagnostics& warnings) {
  if (!in.more()) return;
  const double factor = in.number(kWhole);
  if (factor == kOurRateFactor || !world.flag("rates_scale_with_length")) return;
  warnings.push_back({in.where(), of + " is " + number_text(factor) +
                                      " times the length of the DNA here, but always " +
                                      number_text(kOurRateFactor) + " times in Palestra"});
}

// DarwinBots holds 0 until a league is first set up, and plants that start with 0 make no food.
void read_start_chloroplasts(TextItems& in, Settings& world, Diagnostics& warnings) {
  if (!in.more()) return;
  const double chloroplasts = in.number(kWhole);
  if (chloroplasts != 0) return world.set("start_chloroplasts", chloroplasts);
  warnings.push_back({in.where(),
                      "plants would start with no chloroplasts and starve, so they get the default",
                      "set world.start_chloroplasts = 0 if that was meant"});
}

}  // namespace

Settings read_gset(const Source& source, Diagnostics& warnings) {
  TextItems in(source);
  if (in.at_end()) warnings.push_back({{source.file}, "this is empty, so it changes no setting"});
  Settings world;
  in.read_if_there(world, {{kFlag}, {kWhole, "max_body"}, {kFlag, "kill_greedy_parents"}});
  // Reseeding, autosave, the weight for the "fittest bot", and the display.
  in.skip_if_there({kFlag, kFlag, kFlag, kWhole, kFlag, kFlag, kFlag});
  in.read_if_there(world, {{kFlag, "epigenetic_reset"},
                           {kReal, "epigenetic_reset_exponent"},
                           {kReal, "epigenetic_reset_limit"},
                           {kFlag, "extra_mutations"},
                           {kFlag, "rate_drift"},
                           {kReal, "drift_rate_exponent"},
                           {kReal, "drift_rate_step"},
                           {kReal, "drift_length_exponent"},
                           {kReal, "drift_length_step"},
                           {kWhole, "drift_interval"},
                           {kFlag, "rates_scale_with_length"}});
  read_rate_factor(in, world, "the default mutation rate", warnings);
  read_rate_factor(in, world, "the largest mutation rate", warnings);
  in.read_if_there(world, {{kWhole, "drift_share_step"},
                           {kWhole, "drift_rate_chance"},
                           {kWhole, "drift_length_chance"},
                           {kText},  // the league's folder
                           {kFlag},
                           {kWhole, "fudge_level"}});
  read_start_chloroplasts(in, world, warnings);
  in.read_if_there(world, {{kWhole, "contest.disqualification_level"}});
  // The rest of the file belongs to the league and evolution modes.
  return world;
}

}  // namespace palestra::darwinbots::files
