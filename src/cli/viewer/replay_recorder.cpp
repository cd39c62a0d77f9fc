#include "cli/viewer/replay_recorder.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_set>

namespace palestra {
namespace {

constexpr std::int64_t kMostFrames = 5100;
constexpr std::size_t kMostCellsAcross = 1024;
// Places are whole numbers of this many to the scene's longer side, which deflates well.
constexpr float kGrain = 4000;

std::string deflated_base64(const std::string& text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
            reinterpret_cast<const Bytef*>(text.data()), text.size(), Z_BEST_SPEED + 2);
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  return {Base64(bytes.data()), Base64(bytes.data() + size)};
}

// A large board is shown in square blocks of cells. This is the side of one.
std::size_t block_side(const Scene& scene) {
  const auto longer = static_cast<std::size_t>(std::max(scene.width, scene.height));
  return (longer + kMostCellsAcross - 1) / kMostCellsAcross;
}

std::size_t blocks_along(const Scene& scene, float cells) {
  return (static_cast<std::size_t>(cells) + block_side(scene) - 1) / block_side(scene);
}

// Each block takes the species of a cell that lives in it.
std::string blocks_of(const Scene& scene) {
  const auto width = static_cast<std::size_t>(scene.width);
  const std::size_t side = block_side(scene), across = blocks_along(scene, scene.width);
  std::string blocks(across * blocks_along(scene, scene.height), '\0');
  for (std::size_t y = 0; y < scene.cells.size() / width; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      if (const auto cell = scene.cells[y * width + x])
        blocks[y / side * across + x / side] = static_cast<char>(cell);
    }
  }
  return blocks;
}

// Each kind of shape is one flat list of numbers; drawing.js knows how many make a shape.
std::string shapes_json(const Scene& scene) {
  const float scale = kGrain / std::max(scene.width, scene.height);
  const auto at = [&](float length) {
    return std::lround(std::clamp(length * scale, -1e6F, 1e6F));
  };
  std::vector<long> areas, lines, discs, dots;
  Texts labels;
  for (const Scene::Area& area : scene.areas) {
    areas.insert(areas.end(), {at(area.x), at(area.y), at(area.width), at(area.height),
                               area.species, std::lround(100 * area.strength)});
    labels.push_back(area.label);
  }
  for (const Scene::Line& line : scene.lines) {
    lines.insert(lines.end(), {at(line.x1), at(line.y1), at(line.x2), at(line.y2), line.species});
  }
  for (const Scene::Disc& disc : scene.discs) {
    const long degrees = (std::lround(disc.heading * 57.29578F) % 360 + 360) % 360;
    discs.insert(discs.end(), {at(disc.x), at(disc.y), at(disc.radius), disc.species,
                               disc.has_heading ? degrees : -1});
  }
  // Column by column, which deflates better.
  std::vector<std::vector<std::int64_t>> facts(scene.fact_headings.size());
  std::vector<std::int64_t> ids;
  Texts states;
  for (const Scene::Disc& disc : scene.discs) {
    ids.push_back(disc.id);
    states.push_back(disc.state);
    for (std::size_t fact = 0; fact < facts.size(); ++fact) facts[fact].push_back(disc.facts[fact]);
  }
  for (const Scene::Dot& dot : scene.dots)
    dots.insert(dots.end(), {at(dot.x), at(dot.y), dot.species});
  nlohmann::json json = {{"width", std::max(at(scene.width), 1L)},
                         {"height", std::max(at(scene.height), 1L)},
                         {"areas", areas},
                         {"labels", labels},
                         {"lines", lines},
                         {"discs", discs},
                         {"dots", dots},
                         {"ids", ids},
                         {"facts", facts},
                         {"states", states},
                         {"caption", scene.caption}};
  if (!scene.cells.empty()) json["across"] = blocks_along(scene, scene.width);
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// No less than it takes as JSON.
std::size_t size_of(const ReplayRecorder::Frame& frame) {
  constexpr std::size_t kFieldNames = 64;
  return frame.shapes.size() + frame.cells.size() + nlohmann::json(frame.scores).dump().size() +
         kFieldNames;
}

}  // namespace

ReplayRecorder::ReplayRecorder(const RoundSetup& setup, const Vocabulary& words,
                               std::int64_t expected_cycles, std::size_t most_bytes)
    : setup_(setup),
      words_(words),
      step_(1 + expected_cycles / kMostFrames),
      most_bytes_(most_bytes) {}

void ReplayRecorder::record(const Referee& referee) {
  if (ended_) return;
  ended_ = referee.finished();
  if (ended_ || referee.cycle() % step_ == 0) add_frame(referee);
}

void ReplayRecorder::record_last(const Referee& referee) {
  ended_ = true;
  add_frame(referee);
}

void ReplayRecorder::add_frame(const Referee& referee) {
  Scene scene = referee.world().scene();
  Frame frame{referee.cycle(), {}, deflated_base64(shapes_json(scene)), ""};
  if (!scene.cells.empty()) {
    frame.cells = deflated_base64(blocks_of(scene));
    if (const std::size_t side = block_side(scene); side > 1) {
      scene.key.push_back({Scene::Mark::kCell, Scene::kAnySpecies,
                           fmt::format("each square stands for {0} by {0} cells", side)});
    }
  }
  for (Scene::KeyLine& line : scene.key) {
    if (std::ranges::find(key_, line) == key_.end()) key_.push_back(std::move(line));
  }
  for (const Scene::Disc& disc : scene.discs) frame.ids.push_back(disc.id);
  fact_headings_ = scene.fact_headings;
  has_captions_ |= !scene.caption.empty();
  if (scene.scoreboard.empty()) scene.scoreboard = usual_scoreboard(referee.world());
  for (Scene::Column& column : scene.scoreboard) {
    if (frames_.empty()) headings_.push_back(std::move(column.heading));
    frame.scores.push_back(std::move(column.values));
  }

  bytes_ += size_of(frame);
  frames_.push_back(std::move(frame));
  while (bytes_ > most_bytes_ && frames_.size() > 2) halve_frames();
}

void ReplayRecorder::halve_frames() {
  step_ *= 2;
  std::erase_if(frames_, [&, last = frames_.back().cycle](const Frame& old) {
    const bool dropped = old.cycle % step_ != 0 && !(ended_ && old.cycle == last);
    if (dropped) bytes_ -= size_of(old);
    return dropped;
  });
}

std::string ReplayRecorder::fit_deaths(const std::vector<Death>& deaths) {
  for (;; halve_frames()) {
    std::unordered_set<std::int64_t> shown;
    for (const Frame& frame : frames_) shown.insert(frame.ids.begin(), frame.ids.end());
    nlohmann::json json = nlohmann::json::object();
    for (const auto& [id, cycle, cause, killer] : deaths) {
      if (shown.contains(id)) json[std::to_string(id)] = {cycle, cause.phrase, killer};
    }
    std::string packed = deflated_base64(json.dump());
    if (bytes_ + packed.size() <= most_bytes_ || frames_.size() <= 2) return packed;
  }
}

std::vector<Scene::Column> ReplayRecorder::usual_scoreboard(const World& world) const {
  std::vector<Scene::Column> columns = {{words_.population, {}}};
  if (!words_.energy.empty()) columns.push_back({words_.energy, {}});
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    columns[0].values.push_back(world.population(species));
    if (columns.size() > 1) columns[1].values.push_back(std::llround(world.energy(species)));
  }
  return columns;
}

}  // namespace palestra
