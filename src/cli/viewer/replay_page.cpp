#include "cli/viewer/replay_page.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"

namespace palestra {
namespace {

constexpr std::string_view kViewerPage =
#include "viewer_page.inc"
    ;
constexpr std::string_view kPalette =
#include "viewer_palette.inc"
    ;
constexpr std::string_view kFilmSlot = "{\"film\": null}";
constexpr std::string_view kGenerator = R"(<meta name="generator" content="palestra replay">)";
// In the order of Scene::Mark.
constexpr std::string_view kMarkNames[] = {"area",      "cell",       "line", "disc",
                                           "smallDisc", "headedDisc", "dot"};
// Room for what is known only once the round has been played: the key and the outcome.
constexpr std::size_t kBytesForWords = 6000;

// With no '<' in it, no name can end the script element that holds the data.
std::string script_text(const nlohmann::json& value) {
  std::string text;
  for (const char c : value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    c == '<' ? text += "\\u003c" : text += c;
  }
  return text;
}

// Colours are dealt in order of name among all the job's plants, and among all its other species,
// as the Python package does it. So a species has the same one in every round, plot and report.
std::string usual_colour(const Plan& plan, const Species& species) {
  const bool plant = species.role == Role::kPlant;
  const std::size_t rank = std::ranges::count_if(plan.species(), [&](const Species& other) {
    return (other.role == Role::kPlant) == plant && other.name < species.name;
  });
  const Texts palette = nlohmann::json::parse(kPalette)[plant ? "plants" : "animals"];
  return palette[rank % palette.size()];
}

nlohmann::json species_json(const Replay& round, const ReplayPage::Options& options) {
  nlohmann::json all = nlohmann::json::array();
  for (const Species& species : round.setup().species) {
    const auto chosen = options.colours.find(species.name);
    nlohmann::json& one = all.emplace_back();
    one["name"] = species.name;
    one["plant"] = species.role == Role::kPlant;
    one["colour"] =
        chosen == options.colours.end() ? usual_colour(round.plan(), species) : chosen->second;
    for (const SpeciesEntry& entry : round.plan().job().entries) {
      if (options.sources && entry.name == species.name)
        one["sources"].push_back(entry.source.text);
    }
  }
  return all;
}

std::size_t room_for_frames(const Replay& round, const ReplayPage::Options& options) {
  const std::size_t taken =
      kViewerPage.size() + script_text(species_json(round, options)).size() + kBytesForWords;
  return options.most_bytes - std::min(taken, options.most_bytes);
}

std::string title_of(const RoundSetup& setup) {
  constexpr std::size_t kMostNames = 4;
  Texts names;
  for (const Species& species : setup.species) {
    if (setup.in_contest() ? species.role == Role::kContestant : species.role != Role::kPlant) {
      names.push_back(species.name);
    }
  }
  if (names.empty()) names.push_back(setup.species.front().name);
  std::ranges::sort(names);
  if (names.size() > kMostNames) {
    names[kMostNames - 1] = std::to_string(names.size() - kMostNames + 1) + " others";
    names.resize(kMostNames);
  }
  return join(names, setup.in_contest() ? " v " : ", ");
}

}  // namespace

ReplayPage::ReplayPage(const Replay& round, Options options)
    : round_(round),
      options_(std::move(options)),
      recorder_(round.setup(), round.words(), round.stored().cycles,
                room_for_frames(round, options_)),
      books_(round.setup().species.size()) {
  books_.lists_deaths = true;
}

std::string ReplayPage::text(const RoundStory& story, const RoundResult& result) {
  nlohmann::json film = {
      {"title", title_of(round_.setup())},         {"where", options_.where},
      {"outcome", story.outcome(result)},          {"cycle", round_.words().cycle},
      {"species", species_json(round_, options_)}, {"headings", recorder_.headings()},
      {"hasCaptions", recorder_.has_captions()},   {"key", nlohmann::json::array()},
      {"events", nlohmann::json::array()},         {"turningPoints", nlohmann::json::array()},
      {"factHeadings", recorder_.fact_headings()}, {"deaths", recorder_.fit_deaths(books_.deaths)}};
  for (const RoundStory::Event& point : story.turning_points()) {
    film["turningPoints"].push_back({{"cycle", point.cycle}, {"text", point.text}});
  }
  for (const auto& [mark, species, meaning, strength] : recorder_.key()) {
    film["key"].push_back({{"mark", kMarkNames[static_cast<int>(mark)]},
                           {"species", species},
                           {"meaning", meaning},
                           {"strength", strength}});
  }
  for (const auto& [cycle, text, species, fate, by_ruling] : story.events(result)) {
    film["events"].push_back({{"cycle", cycle},
                              {"text", text},
                              {"species", species},
                              {"fate", fate},
                              {"byRuling", by_ruling}});
  }
  for (const auto& [cycle, scores, shapes, cells, ids] : recorder_.frames()) {
    film["frames"].push_back(
        {{"cycle", cycle}, {"scores", scores}, {"shapes", shapes}, {"cells", cells}});
  }
  std::string page(kViewerPage);
  return page.replace(page.find(kFilmSlot), kFilmSlot.size(), script_text(film));
}

bool ReplayPage::is_one(std::string_view start) { return start.find(kGenerator) != start.npos; }

}  // namespace palestra
