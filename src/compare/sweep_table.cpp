#include "compare/sweep_table.hpp"

#include <set>

namespace palestra {
namespace {

// A name may have dots, so a key belongs to the longest name that fits it.
std::vector<int> swept_contestants(const Summary& summary, const std::set<int>& contestants) {
  const std::string label = ", " + summary.variants[0].label;
  std::map<std::size_t, int> by_key;
  for (int species = 0; species < std::ssize(summary.species); ++species) {
    const std::string start = ", species." + summary.species[species] + ".";
    for (auto at = label.find(start); at != label.npos; at = label.find(start, at + 1)) {
      int& owner = by_key.emplace(at, species).first->second;
      if (summary.species[species].size() > summary.species[owner].size()) owner = species;
    }
  }
  std::set<int> owners;
  for (const auto& [at, species] : by_key) {
    if (contestants.contains(species)) owners.insert(species);
  }
  return {owners.begin(), owners.end()};
}

}  // namespace

std::optional<SweepTable> sweep_table(const Summary& summary) {
  const auto is_contest = [](const Summary::Variant& one) { return one.mode == "contest"; };
  if (summary.variants.size() < 2 || !std::ranges::all_of(summary.variants, is_contest)) return {};
  std::set<int> contestants;
  for (const Standing& line : rows_of_variant(summary.results.standings, 0)) {
    contestants.insert(line.species);
  }
  std::vector<int> subjects = swept_contestants(summary, contestants);
  const bool is_swept = subjects.size() == 1;
  if (!is_swept) subjects = summary.challengers(0);
  if (subjects.empty() && contestants.size() == 2) subjects = {*contestants.begin()};
  if (subjects.size() != 1) return {};

  SweepTable table{subjects[0], is_swept};
  std::set<std::string> opponents;
  for (int variant = 0; variant < std::ssize(summary.variants); ++variant) {
    table.rows.push_back({Version(summary, variant, table.species)});
    SweepTable::Row& row = table.rows.back();
    for (const auto& [name, score] : row.version.scores) {
      opponents.insert(name);
      row.total += score;
    }
    if (variant > 0) row.gain = compare_versions(table.rows[0].version, row.version).gain;
  }
  table.opponents.assign(opponents.begin(), opponents.end());
  return table;
}

std::vector<int> first_identical_variants(const Summary& summary) {
  std::map<std::uint64_t, int> by_course;
  std::vector<int> firsts;
  for (const Summary::Variant& variant : summary.variants) {
    const auto own = static_cast<int>(firsts.size());
    firsts.push_back(variant.course ? by_course.emplace(*variant.course, own).first->second : own);
  }
  return firsts;
}

}  // namespace palestra
