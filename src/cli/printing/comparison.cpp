#include "cli/printing/comparison.hpp"

#include <fmt/format.h>

#include "cli/printing/figures.hpp"
#include "cli/printing/json_rows.hpp"
#include "core/base/text.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostItemsListed = 30;

void print_some(Document& document, const std::string& heading, Texts items) {
  if (items.empty()) return;
  if (const std::size_t count = items.size(); count > kMostItemsListed) {
    items.resize(kMostItemsListed);
    items.push_back(fmt::format("and {} more, which --json lists", count - kMostItemsListed));
  }
  document.heading(heading);
  document.list(items);
}

const char* status_of(const Comparison& comparison, const SeasonComparison::Entrant& entrant) {
  if (!entrant.place_before) return "new";
  if (!entrant.place_after) return "withdrawn";
  return comparison.edited.contains(entrant.name) ? "edited" : "unchanged";
}

const char* chance_words(bool beyond_chance) {
  return beyond_chance ? "more than chance" : "within chance";
}

void print_seasons(Document& document, const Comparison& comparison) {
  const auto place = [](std::optional<double> mean) {
    return mean ? fmt::format("{:.{}f}", *mean, *mean == std::floor(*mean) ? 0 : 2) : "-";
  };
  std::vector<Texts> rows = {{"Place", "Was", "Species", "Entry", "Rating", "Was", "Change",
                              "95% interval", "The change is"}};
  for (const SeasonComparison::Entrant& entrant : comparison.seasons->entrants) {
    const std::string status = status_of(comparison, entrant);
    const Estimate& change = entrant.change;
    rows.push_back({place(entrant.place_after), place(entrant.place_before), entrant.name,
                    status == "unchanged" ? "" : status, signed_text(entrant.after.value),
                    signed_text(entrant.before.value), signed_text(change.value),
                    interval_text(change),
                    change.is_known() ? chance_words(change.excludes_zero()) : ""});
  }
  document.heading("Places, and ratings among the entrants of both seasons:");
  document.table(rows, ">><<>>>><");
  Texts flips;
  for (const auto& [winner, loser, scores, beyond_chance] : comparison.seasons->flips) {
    flips.push_back(fmt::format("{} now beats {}: {} after {}, {}", winner, loser,
                                won_lost_text(scores.after), won_lost_text(scores.before),
                                chance_words(beyond_chance)));
  }
  if (flips.empty()) document.line("No match flipped.");
  print_some(document, counted(std::ssize(flips), "match", "matches") + " flipped:", flips);
}

std::string conclusion_of(const VersionComparison& versions) {
  const auto& [before, after] = versions.total;
  if (!versions.gain.is_known())
    return "Verdict: cannot tell; no opponent has decided rounds with both.";
  if (versions.gain.excludes_zero()) {
    return fmt::format("Verdict: {}. It won {} of {} rounds, after {} of {}.",
                       verdict_on(versions.gain), after.won, after.decided(), before.won,
                       before.decided());
  }
  return fmt::format(
      "Verdict: cannot tell; about {} more rounds would be needed, making {} for each version and "
      "opponent.",
      versions.more_rounds, versions.rounds_each);
}

void print_versions(Document& document, const VersionComparison& versions) {
  std::vector<Texts> rows = {{"Opponent", "Before", "After", "Difference", "95% interval"}};
  const auto add = [&](const std::string& name, const BeforeAndAfter& scores,
                       const Estimate& gain) {
    rows.push_back({name, won_lost_text(scores.before), won_lost_text(scores.after),
                    signed_text(100 * gain.value), interval_text(in_points(gain))});
  };
  for (const auto& [name, scores, gain] : versions.opponents) add(name, scores, gain);
  if (versions.opponents.size() > 1) add("All", versions.total, versions.gain);
  document.heading(fmt::format(
      "Rounds won and lost by {}, and the difference in percentage points:",
      versions.before == versions.after
          ? versions.after
          : fmt::format("{} (before) and {} (after)", versions.before, versions.after)));
  document.table(rows, "<>>>>");
  document.line(conclusion_of(versions));
}

template <class T>
JsonRow or_null(const std::optional<T>& value) {
  return value ? JsonRow(*value) : JsonRow();
}

JsonRow scores_json(const BeforeAndAfter& scores) {
  return {{"won_before", scores.before.won},
          {"lost_before", scores.before.lost},
          {"won_after", scores.after.won},
          {"lost_after", scores.after.lost}};
}

JsonRow versions_json(const VersionComparison& versions) {
  JsonRow all = {
      {"before", versions.before},
      {"after", versions.after},
      {"verdict", verdict_on(versions.gain)},
      {"more_rounds", versions.more_rounds > 0 ? JsonRow(versions.more_rounds) : JsonRow()}};
  all.update(scores_json(versions.total));
  add_estimate(all, "difference", versions.gain);
  all["left_out"] = versions.left_out;
  all["opponents"] = JsonRow::array();
  for (const auto& [name, scores, gain] : versions.opponents) {
    JsonRow& row = all["opponents"].emplace_back(JsonRow{{"opponent", name}});
    row.update(scores_json(scores));
    add_estimate(row, "difference", gain);
  }
  return all;
}

JsonRow seasons_json(const Comparison& comparison) {
  JsonRow all = {{"entrants", JsonRow::array()}, {"flipped", JsonRow::array()}};
  for (const SeasonComparison::Entrant& entrant : comparison.seasons->entrants) {
    JsonRow row = {{"species", entrant.name},
                   {"status", status_of(comparison, entrant)},
                   {"place_before", or_null(entrant.place_before)},
                   {"place_after", or_null(entrant.place_after)}};
    add_estimate(row, "rating_before", entrant.before);
    add_estimate(row, "rating_after", entrant.after);
    add_estimate(row, "change", entrant.change);
    row["beyond_chance"] = entrant.change.excludes_zero();
    all["entrants"].push_back(std::move(row));
  }
  for (const auto& [winner, loser, scores, beyond_chance] : comparison.seasons->flips) {
    JsonRow& row = all["flipped"].emplace_back(JsonRow{{"winner", winner}, {"loser", loser}});
    row.update(scores_json(scores));
    row["beyond_chance"] = beyond_chance;
  }
  return all;
}

}  // namespace

void print_comparison(const Comparison& comparison, Markup markup) {
  Document document(markup);
  if (!comparison.complete) document.line("Not all the matches have been played.");
  Texts settings;
  for (const auto& [key, before, after] : comparison.settings) {
    settings.push_back(fmt::format("{} was {} and is {}", key, before.value_or("not set"),
                                   after.value_or("not set")));
  }
  print_some(document, "Settings that changed:", settings);
  print_some(document,
             "Species that were edited:", {comparison.edited.begin(), comparison.edited.end()});
  if (comparison.seasons) print_seasons(document, comparison);
  if (!comparison.versions) return;
  print_some(document, "Opponents left out, as the two versions did not both meet them unchanged:",
             comparison.versions->left_out);
  print_versions(document, *comparison.versions);
}

void print_comparison_json(const Comparison& comparison) {
  JsonRow all = {
      {"complete", comparison.complete},
      {"settings", JsonRow::array()},
      {"edited", comparison.edited},
      {"versions", comparison.versions ? versions_json(*comparison.versions) : JsonRow()},
      {"seasons", comparison.seasons ? seasons_json(comparison) : JsonRow()}};
  for (const auto& [key, before, after] : comparison.settings) {
    all["settings"].push_back(
        {{"key", key}, {"before", or_null(before)}, {"after", or_null(after)}});
  }
  fmt::print("{}\n", json_text(all, 2));
}

}  // namespace palestra
