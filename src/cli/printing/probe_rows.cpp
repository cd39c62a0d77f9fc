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

}  // namespace

std::vector<Option> ProbePrinter::options() {
  return {{"cells", "LIST", "memory cells to add as columns, by name or number", true},
          {"species", "LIST", "only the rows of these species, by parts of their names", true},
          {"bots", "LIST", "only the rows of the bots or animals with these numbers", true}};
}

ProbePrinter::ProbePrinter(const WorldType& type, const RoundSetup& setup,
                           const Arguments& arguments)
    : cells_(comma_list(join(arguments.all("cells"), ","))) {
  const Texts headings = type.probe_columns(cells_);
  const auto column = [&](const Texts& names) -> std::size_t {
    return std::ranges::find_first_of(headings, names) - headings.begin();
  };
  Texts names;
  for (const Species& species : setup.species) names.push_back(species.name);
  for (const std::string& part : comma_list(join(arguments.all("species"), ","))) {
    wanted_[column({"species"})].insert(names[find_species(names, part, {})]);
  }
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
