#include "cli/printing/probe_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/printing/output.hpp"
#include "core/base/text.hpp"
#include "run/replay.hpp"

namespace palestra {
namespace {

std::string field_text(const ProbeField& field) {
  if (const auto* text = std::get_if<std::string>(&field)) return csv_text(*text);
  if (const auto* whole = std::get_if<std::int64_t>(&field)) return std::to_string(*whole);
  // A world's single-precision numbers are printed without the noise of widening them.
  const double real = std::get<double>(field);
  const auto single = static_cast<float>(real);
  return single == real ? fmt::format("{}", single) : number_text(real);
}

// The values that these species give to a constant, which is written ".name".
std::set<std::string> values_of_constant(const Plan& plan, const Texts& species,
                                         const std::string& cell) {
  std::set<std::string> values;
  for (const SpeciesEntry& entry : plan.job().entries) {
    if (std::ranges::find(species, entry.name) == species.end()) continue;
    const bool is_swept = std::ranges::any_of(plan.job().sweep, [&](const SweepAxis& axis) {
      return axis.species == entry.name && (axis.setting == "file" || axis.setting == "def" + cell);
    });
    for (const Constant& constant : plan.type().constants(entry.source)) {
      if ("." + constant.name != cell) continue;
      if (is_swept) {
        throw InputError({}, "the sweep may change " + in_quotes(cell), "give the cell's number");
      }
      values.insert(entry.source.text.substr(constant.offset, constant.length));
    }
  }
  return values;
}

// A cell as the world knows it: as it is, or else the number that the species define it as.
std::string known_cell(const Plan& plan, const Texts& species, const std::string& cell) {
  try {
    plan.type().probe_columns({cell});
    return cell;
  } catch (const InputError&) {
    const std::set<std::string> values = values_of_constant(plan, species, cell);
    if (values.empty()) throw;
    if (values.size() == 1) return *values.begin();
    throw InputError(
        {}, in_quotes(cell) + " is defined as " + join({values.begin(), values.end()}, " and as "),
        "choose one species with --species, or give the cell's number");
  }
}

}  // namespace

std::vector<Option> ProbePrinter::options() {
  return {{"cells", "LIST", "memory cells to add as columns, by name or number", true},
          {"species", "LIST", "only the rows of these species, by parts of their names", true},
          {"bots", "LIST", "only the rows of the bots or animals with these numbers", true}};
}

ProbePrinter::ProbePrinter(const Plan& plan, const RoundSetup& setup, const Arguments& arguments) {
  const WorldType& type = plan.type();
  Texts names, chosen;
  for (const Species& species : setup.species) names.push_back(species.name);
  for (const std::string& part : comma_list(join(arguments.all("species"), ","))) {
    chosen.push_back(names[find_species(names, part, {})]);
  }
  const Texts asked = comma_list(join(arguments.all("cells"), ","));
  for (const std::string& cell : asked) {
    cells_.push_back(known_cell(plan, chosen.empty() ? names : chosen, cell));
  }
  Texts headings = type.probe_columns(cells_);
  // The cells' columns come last, and a constant's is headed by its name.
  for (std::size_t index = 0; index < asked.size(); ++index) {
    if (asked[index] != cells_[index])
      headings[headings.size() - asked.size() + index] = asked[index];
  }
  const auto column = [&](const Texts& titles) -> std::size_t {
    return std::ranges::find_first_of(headings, titles) - headings.begin();
  };
  for (const std::string& name : chosen) wanted_[column({"species"})].insert(name);
  for (const std::string& number : comma_list(join(arguments.all("bots"), ","))) {
    const std::size_t ids = column({"bot", "animal"});
    if (ids == headings.size()) {
      throw InputError({}, "the " + type.info().name + " world has no bots", "leave --bots out");
    }
    wanted_[ids].insert(parse_integer("bots", number, 1, INT64_MAX));
  }
  std::string text = "cycle";
  for (const std::string& heading : headings) text += "," + csv_text(heading);
  fmt::print("{}\n", text);
}

void ProbePrinter::print(const Referee& referee) const {
  for (const ProbeRow& row : referee.world().probe(cells_)) {
    const auto fits = [&](const auto& filter) { return filter.second.contains(row[filter.first]); };
    if (!std::ranges::all_of(wanted_, fits)) continue;
    std::string text = std::to_string(referee.cycle());
    for (const ProbeField& field : row) text += "," + field_text(field);
    fmt::print("{}\n", text);
  }
}

}  // namespace palestra
