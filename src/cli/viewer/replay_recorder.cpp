#include "cli/viewer/replay_recorder.hpp"

#include <zlib.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

namespace palestra {
namespace {

constexpr std::string_view kViewerPage =
#include "viewer_page.inc"
    ;
constexpr std::string_view kFilmSlot = "{\"film\": null}";
constexpr std::string_view kGenerator = R"(<meta name="generator" content="palestra replay">)";

constexpr std::int64_t kMostFrames = 5100;
constexpr std::size_t kMostFilmBytes = 17'000'000;
constexpr int kMostCellsAcross = 1024;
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

std::string dumped(const nlohmann::json& value) {
  return value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

// A large board is shown in blocks, each in the colour of a cell that lives in it.
nlohmann::json cells_json(const Scene& scene) {
  const auto width = static_cast<std::size_t>(scene.width);
  const std::size_t height = scene.cells.size() / width;
  const std::size_t block = (std::max(width, height) + kMostCellsAcross - 1) / kMostCellsAcross;
  const std::size_t across = (width + block - 1) / block, down = (height + block - 1) / block;
  std::vector<std::uint8_t> blocks(across * down);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      if (const auto cell = scene.cells[y * width + x])
        blocks[y / block * across + x / block] = cell;
    }
  }
  return {{"across", across}, {"cells", blocks}};
}

// Each kind of shape is one flat list of numbers; viewer.js knows how many make a shape.
std::string scene_json(const Scene& scene) {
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
  for (const Scene::Dot& dot : scene.dots)
    dots.insert(dots.end(), {at(dot.x), at(dot.y), dot.species});
  nlohmann::json json = {{"width", std::max(at(scene.width), 1L)},
                         {"height", std::max(at(scene.height), 1L)},
                         {"areas", areas},
                         {"labels", labels},
                         {"lines", lines},
                         {"discs", discs},
                         {"dots", dots},
                         {"caption", scene.caption}};
  if (!scene.cells.empty()) json.update(cells_json(scene));
  return dumped(json);
}

}  // namespace

ReplayRecorder::ReplayRecorder(const RoundSetup& setup, std::int64_t expected_cycles)
    : setup_(setup), step_(1 + expected_cycles / kMostFrames) {}

void ReplayRecorder::record(const Referee& referee) {
  if (referee.cycle() % step_ != 0 && !referee.finished()) return;
  Frame frame{referee.cycle(), {}, deflated_base64(scene_json(referee.world().scene()))};
  for (int species = 0; species < std::ssize(setup_.species); ++species) {
    frame.populations.push_back(referee.world().population(species));
  }
  const auto size = [](const Frame& f) { return f.scene.size() + 12 * f.populations.size() + 64; };
  bytes_ += size(frame);
  frames_.push_back(std::move(frame));
  while (bytes_ > kMostFilmBytes && frames_.size() > 2) {
    step_ *= 2;
    std::erase_if(frames_, [&](const Frame& old) {
      const bool last = referee.finished() && old.cycle == referee.cycle();
      const bool dropped = old.cycle % step_ != 0 && !last;
      if (dropped) bytes_ -= size(old);
      return dropped;
    });
  }
}

std::string ReplayRecorder::page(const std::string& title, const std::string& outcome) const {
  nlohmann::json film = {{"title", title}, {"outcome", outcome}};
  for (const Species& species : setup_.species) {
    film["species"].push_back({{"name", species.name}, {"plant", species.role == Role::kPlant}});
  }
  for (const Frame& frame : frames_) {
    film["frames"].push_back(
        {{"cycle", frame.cycle}, {"populations", frame.populations}, {"scene", frame.scene}});
  }
  // With no '<' in it, no name can end the script element that holds the data.
  std::string data;
  for (const char c : dumped(film)) c == '<' ? data += "\\u003c" : data += c;
  std::string text(kViewerPage);
  return text.replace(text.find(kFilmSlot), kFilmSlot.size(), data);
}

bool ReplayRecorder::is_replay_page(std::string_view start) {
  return start.find(kGenerator) != start.npos;
}

}  // namespace palestra
