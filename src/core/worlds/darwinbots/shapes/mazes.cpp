#include "core/worlds/darwinbots/shapes/mazes.hpp"

#include <algorithm>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/settings.hpp"

namespace palestra::darwinbots {
namespace {

class ShapeBuilder {
 public:
  explicit ShapeBuilder(const Settings& world)
      : world_(world),
        rules_(read_rules(world)),
        width_(rules_.field.x),
        height_(rules_.field.y),
        corridor_(world.real("maze_corridor")),
        wall_(world.real("maze_wall")),
        random_(world.integer("maze_seed")) {}

  std::vector<Shape> build() && {
    for (const Numbers& n : world_.points("shapes")) {
      add(n[0] * width_, n[1] * height_, n[2] * width_, n[3] * height_,
          n.size() > 4 ? Vec{static_cast<float>(n[4]), static_cast<float>(n[5])} : Vec{});
    }
    for (auto left = world_.integer("random_shapes"); left > 0; --left) add_random_shape();
    add_maze();
    return std::move(shapes_);
  }

 private:
  // A maze's formulas can give a wall no width or height, and then it is left out.
  void add(double left, double top, double width, double height, Vec velocity = {}) {
    const auto pair = [](double x, double y) {
      return Vec{static_cast<float>(x), static_cast<float>(y)};
    };
    if (width > 0 && height > 0)
      shapes_.push_back({pair(left, top), pair(width, height), velocity});
  }

  void add_random_shape() {
    const double size = world_.real("random_shape_size");
    const double left = std::max(0.0, (random_.uniform() - size / 2) * width_);
    const double top = std::max(0.0, (random_.uniform() - size / 2) * height_);
    const double width = std::min(random_.uniform() * size * width_, width_ - left);
    const double height = std::min(random_.uniform() * size * height_, height_ - top);
    add(left, top, width, height);
  }

  void add_maze() {
    switch (rules_.maze) {
      case Rules::kUprightWalls:
        return add_walls(true);
      case Rules::kLevelWalls:
        return add_walls(false);
      case Rules::kSpiral:
        return add_spiral();
      case Rules::kCheckerboard:
        return add_checkerboard();
      case Rules::kPolarIce:
        for (int floe = 0; floe < 9; ++floe) add(width_ / 4, height_ / 4, width_ / 2, height_ / 2);
        return;
      case Rules::kCompactor:
        add(-999, -0.1 * height_, 1000, 1.2 * height_, {jaw_speed(rules_), 0});
        add(width_ - 1, -0.1 * height_, 1000, 1.2 * height_, {-jaw_speed(rules_), 0});
        return;
      default:
        return;
    }
  }

  int walls_across(double side) const {
    return static_cast<int>(maths::round_even(side / (corridor_ + wall_))) - 1;
  }

  // Each wall runs past both edges of the field, and has one gap at a random place.
  void add_walls(bool upright) {
    const double length = upright ? height_ : width_;
    for (int i = 1; i <= walls_across(upright ? width_ : height_); ++i) {
      const double place = i * (corridor_ + wall_);
      const double gap = random_.between(0, static_cast<int>(std::max(length - corridor_, 0.0)));
      const auto add_part = [&](double start, double part) {
        upright ? add(place, start, wall_, part) : add(start, place, part, wall_);
      };
      add_part(-100, gap);
      add_part(gap + corridor_, length + 100 - gap - corridor_);
    }
  }

  void add_spiral() {
    for (int ring = 1; ring <= walls_across(std::min(width_, height_)) / 2; ++ring) {
      const double inset = ring * corridor_;
      add(inset - corridor_, inset, width_ - 2 * inset + corridor_, wall_);
      add(inset, height_ - inset, width_ - 2 * inset + wall_, wall_);
      add(width_ - inset, inset, wall_, height_ - 2 * inset);
      add(inset, inset + corridor_, wall_, height_ - 2 * inset - corridor_);
    }
  }

  void add_checkerboard() {
    const double block = std::min(5000.0, width_ / 10), pitch = block + corridor_;
    const auto columns = static_cast<int>(width_ / pitch), rows = static_cast<int>(height_ / pitch);
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row) {
        add(column * pitch + (width_ - columns * pitch + corridor_) / 2,
            row * pitch + (height_ - rows * pitch + corridor_) / 2, block, block);
      }
    }
  }

  const Settings& world_;
  const Rules rules_;
  const double width_, height_, corridor_, wall_;
  Random random_;
  std::vector<Shape> shapes_;
};

// What is wrong with an entry of `shapes`, or null.
const char* fault_of_entry(const Numbers& n) {
  if (n.size() != 4 && n.size() != 6) return "has neither 4 numbers nor 6";
  if (n[2] <= 0 || n[3] <= 0) return "has no width or no height";
  const auto huge = [](double fraction) { return std::fabs(fraction) > kFieldsToAShape; };
  return std::any_of(n.begin(), n.begin() + 4, huge)
             ? "is far larger than the field, or far from it"
             : nullptr;
}

}  // namespace

std::vector<Shape> starting_shapes(const Settings& world) {
  const bool none = world.points("shapes").empty() && world.integer("random_shapes") == 0 &&
                    world.text("maze") == "none";
  return none ? std::vector<Shape>() : ShapeBuilder(world).build();
}

void check_shapes(const Settings& world, std::vector<Objection>& objections) {
  const auto object = [&](const std::string& key, std::string message, std::string remedy) {
    objections.push_back({"world." + key, kNobody, std::move(message), std::move(remedy)});
  };
  for (const Numbers& entry : world.points("shapes")) {
    if (const char* fault = fault_of_entry(entry)) {
      return object("shapes", "the shape " + toml_text(entry) + " " + fault,
                    "give [left, top, width, height] as fractions of the field, such as [0.2, 0.4, "
                    "0.6, 0.1], and perhaps then its velocity in x and y");
    }
  }
  const auto count = std::ssize(starting_shapes(world));
  const std::string& maze = world.text("maze");
  if (count > kMostShapes) {
    object(maze != "none" ? "maze" : "shapes", "the world would have " + counted(count, "shape"),
           "give at most " + std::to_string(kMostShapes) +
               (maze != "none" ? ", with a wider maze_corridor or a smaller field" : ""));
  }
  if (maze == "none") return;
  Settings without_maze = world;
  without_maze.set("maze", std::string("none"));
  if (count == std::ssize(starting_shapes(without_maze))) {
    object("maze", "the field has no room for this maze",
           "give a larger field or a narrower maze_corridor");
  }
  if (maze == "compactor" && world.integer("shape_drift_rate") == 0) {
    object("maze", "a compactor's jaws move by a tenth of shape_drift_rate, which is 0",
           "set shape_drift_rate, for example to 100");
  }
}

}  // namespace palestra::darwinbots
