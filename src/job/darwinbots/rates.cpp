#include "job/darwinbots/rates.hpp"

#include <algorithm>
#include <iterator>

#include "job/darwinbots/text_items.hpp"

namespace palestra::darwinbots::files {
namespace {

// In the order of the files.
constexpr const char* kOperatorNames[] = {"point",        "minor_deletion",   "reversal",
                                          "insertion",    "amplification",    "major_deletion",
                                          "copy_error",   "rate_change",      "translocation",
                                          "sysvar_point", "sysvar_copy_error"};
constexpr int kOperatorCount = std::size(kOperatorNames);
// The two sysvar operators, which come last, have no sizes of their own.
constexpr int kSizedOperators = kOperatorCount - 2;

constexpr const char* kPointShare = "mutation_rates.point.value_share";
constexpr const char* kCopyErrorShare = "mutation_rates.copy_error.value_share";

std::string operator_key(const char* name, const char* part) {
  return std::string("mutation_rates.") + name + "." + part;
}

// DarwinBots switches an operator off by making its rate negative.
void read_rate(Items& in, Item item, int place, Settings& species) {
  const double rate = std::max(in.number(item), 0.0);
  if (place < kOperatorCount) species.set(operator_key(kOperatorNames[place], "rate"), rate);
}

void read_size(Items& in, Item item, int place, Settings& species) {
  for (const char* part : {"mean", "deviation"}) {
    const double value = in.number(item);
    if (place < kSizedOperators) species.set(operator_key(kOperatorNames[place], part), value);
  }
}

}  // namespace

void read_rates(Items& in, Item item, int count, Settings& species) {
  for (int place = 0; place < count; ++place) read_rate(in, item, place, species);
}

void read_sizes(Items& in, Item item, Settings& species) {
  for (int place = 0; place < kOperatorPlaces; ++place) read_size(in, item, place, species);
}

void read_shares(Items& in, Item item, Settings& species) {
  in.read(species, {{item, kCopyErrorShare}, {item, kPointShare}});
}

void clear_extra_rates(Settings& species) {
  for (const char* name : {"amplification", "translocation", "sysvar_point", "sysvar_copy_error"}) {
    species.set(operator_key(name, "rate"), 0.0);
  }
}

void keep_rates_unscaled(const Settings& world, Settings& species) {
  const bool scales = world.has("rates_scale_with_length") && world.flag("rates_scale_with_length");
  if (scales && species.has("mutation_rates.point.rate"))
    species.set("mutation_rates.absolute", true);
}

Settings read_mrate(const Source& source, Diagnostics& warnings) {
  TextItems in(source);
  Settings species{{"mutations", true}};
  in.read(species, {{kWhole, kPointShare}, {kWhole, kCopyErrorShare}});
  for (int place = 0; place < kOperatorCount; ++place) {
    read_rate(in, kReal, place, species);
    read_size(in, kReal, place, species);
  }
  in.finish(warnings);
  return species;
}

}  // namespace palestra::darwinbots::files
