#include "cli/printing/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/printing/json_rows.hpp"
#include "cli/printing/output.hpp"
#include "core/base/text.hpp"

namespace palestra {
namespace {

// Items below this share are left to the JSON, and so are all but a few overwritten cells.
constexpr double kSmallestShareShown = 0.0005;
constexpr std::size_t kMostCellsShown = 4;

// One part of a species' table: a total, and its items with the largest first.
class Breakdown {
 public:
  void add(std::string label, double amount) { items_.emplace_back(std::move(label), amount); }

  void append_to(std::vector<Texts>& rows, const std::string& heading) {
    double total = 0;
    for (const auto& [label, amount] : items_) total += amount;
    rows.push_back({heading, fmt::format("{:.0f}", total)});
    append_items(rows, total);
  }

  void append_items(std::vector<Texts>& rows, double whole, std::size_t most = -1) {
    std::ranges::stable_sort(items_, std::greater(), &std::pair<std::string, double>::second);
    items_.resize(std::min(items_.size(), most));
    for (const auto& [label, amount] : items_) {
      if (amount < kSmallestShareShown * whole) break;
      rows.push_back({"  " + label, fmt::format("{:.0f}", amount),
                      fmt::format("{:.1f}%", 100 * amount / whole)});
    }
  }

 private:
  std::vector<std::pair<std::string, double>> items_;
};

std::string with_other(std::string_view label, const Explanation& all, int other) {
  return std::string(label) + (other == kNobody ? "" : ": " + all.species[other].name);
}

void print_entry(const Explanation& all, const Explanation::Entry& entry) {
  const Account& account = entry.account;
  const auto whole = [](double amount) { return fmt::format("{:.0f}", amount); };
  Breakdown deaths, income, spending, conditions, cells;
  for (const auto& [key, count] : account.deaths) {
    deaths.add(with_other(key.first.name, all, key.second), static_cast<double>(count));
  }
  for (const auto& [key, amount] : account.energy) {
    (amount > 0 ? income : spending).add(with_other(key.first, all, key.second), std::abs(amount));
  }
  for (const auto& [condition, cycles] : account.conditions) {
    conditions.add(std::string(condition.name), static_cast<double>(cycles));
  }
  for (const auto& [key, count] : account.overwritten) {
    cells.add(fmt::format("{} overwritten by {}", key.second, key.first),
              static_cast<double>(count));
  }

  std::vector<Texts> rows = {{"founders", std::to_string(entry.founders)},
                             {"births", std::to_string(account.births)}};
  deaths.append_to(rows, "deaths");
  rows.push_back({"left at the end", std::to_string(entry.final_population)});
  if (!all.words.energy.empty()) {
    rows.push_back({all.words.energy + " at the start", whole(entry.start_energy)});
    income.append_to(rows, "income");
    spending.append_to(rows, "spending and losses");
    rows.push_back({all.words.energy + " at the end", whole(entry.end_energy)});
  }
  rows.push_back({all.words.cycle + "s lived", std::to_string(account.life)});
  conditions.append_items(rows, static_cast<double>(account.life));
  cells.append_items(rows, static_cast<double>(account.life), kMostCellsShown);
  for (Texts& row : rows) row[0].insert(0, "  ");

  fmt::print("\n{}\n", entry.name);
  print_table(rows, "<>>");
  Texts genes;
  for (const int gene : account.idle_genes) genes.push_back(std::to_string(gene));
  if (!genes.empty()) fmt::print("  genes that never ran: {}\n", join(genes, ", "));
}

JsonRow entry_json(const Explanation& all, const Explanation::Entry& entry) {
  const Account& account = entry.account;
  const auto name_of = [&](int other) {
    return other == kNobody ? JsonRow() : JsonRow(all.species[other].name);
  };
  std::map<std::string_view, std::int64_t> deaths, killers, attacks;
  std::map<std::string_view, double> shares;
  JsonRow kills = JsonRow::array(), cells = JsonRow::array();
  JsonRow gains = JsonRow::array(), losses = JsonRow::array();
  for (const auto& [key, count] : account.deaths) {
    deaths[key.first.name] += count;
    if (key.second != kNobody) killers[all.species[key.second].name] += count;
    kills.push_back({{"cause", key.first.name}, {"killer", name_of(key.second)}, {"count", count}});
  }
  for (const auto& [key, amount] : account.energy) {
    if (key.second == kNobody || amount == 0) continue;
    (amount > 0 ? gains : losses)
        .push_back(
            {{"item", key.first}, {"species", name_of(key.second)}, {"amount", std::abs(amount)}});
  }
  for (const auto& [victim, count] : account.attacks) attacks[all.species[victim].name] = count;
  for (const auto& [condition, cycles] : account.conditions) {
    shares[condition.name] = static_cast<double>(cycles) / static_cast<double>(account.life);
  }
  for (const auto& [key, count] : account.overwritten) {
    cells.push_back({{"by", key.first}, {"cell", key.second}, {"count", count}});
  }
  return {{"name", entry.name},
          {"wins", entry.wins},
          {"founders", entry.founders},
          {"births", account.births},
          {"final_population", entry.final_population},
          {"deaths", deaths},
          {"killers", killers},
          {"deaths_by_cause_and_killer", kills},
          {"energy",
           {{"start", entry.start_energy},
            {"end", entry.end_energy},
            {"income", entry.income()},
            {"spending", entry.spending()},
            {"gains_from", gains},
            {"losses_to", losses}}},
          {"attacks", attacks},
          {"life", account.life},
          {"conditions", shares},
          {"overwritten", cells},
          {"idle_genes", account.idle_genes}};
}

}  // namespace

void print_explanation(const Explanation& explanation) {
  fmt::print("{}\n", join(sentences(explanation), "\n"));
  if (!explanation.story.empty()) fmt::print("\n{}\n", join(explanation.story, "\n"));
  if (explanation.rounds > 1) {
    fmt::print("\nThe figures are sums over {} rounds, whose digests match.\n", explanation.rounds);
  }
  const bool only_plants = explanation.species.front().role == Role::kPlant;
  for (const Explanation::Entry& entry : explanation.species) {
    if (entry.role != Role::kPlant || only_plants) print_entry(explanation, entry);
  }
}

void print_explanation_json(const Explanation& explanation, std::int64_t match) {
  JsonRow json = {
      {"match", match}, {"rounds", explanation.rounds}, {"summary", sentences(explanation)}};
  for (const Explanation::Entry& entry : explanation.species) {
    json["species"].push_back(entry_json(explanation, entry));
  }
  fmt::print("{}\n", json_text(json, 2));
}

}  // namespace palestra
