#include <algorithm>
#include <optional>

#include "core/worlds/darwinbots/shapes/shapes.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kMiddleEye = 4;

// An eye as it looks at shapes.
struct Cone {
  Vec axis, left, right;  // its direction and its two edges
  Vec half;               // the direction of its half-width
  float range;
};

// DarwinBots quirk: the half-width comes from the raw cell by a rule of its own, where one expects
// that which is used for bots.
Cone cone_of(const Eye& eye, int width) {
  double half = (width + kDefaultWidth) / 400.0;
  half -= maths::kPi * std::floor(half / maths::kPi);
  const Vec turn = direction(static_cast<float>(half));
  return {eye.axis, turned(eye.axis, turn), turned(eye.axis, {turn.x, -turn.y}), turn, eye.range};
}

// The angle to the offset is at most the half-width if the sine of their difference is not
// negative.
bool takes_in(const Cone& cone, Vec offset) {
  const float along = dot(cone.axis, offset), aside = std::fabs(cross(cone.axis, offset));
  return along * -cone.half.y >= aside * cone.half.x && (along >= 0 || cone.half.y != 0);
}

// Unlike a bot, a shape reads 32000 only once it is 10 inside the viewer's edge.
float raw_shape_value(float range, float gap) {
  if (gap + 10 <= 0) return kFull;
  const float ratio = range / (gap + 10);
  return at_most(ratio * ratio, kFull);
}

// Where an eye finds a shape.
struct Glimpse {
  float distance;
  Vec spot;
};

// A shape as it lies before a viewer who is not inside it.
class Outlook {
 public:
  Outlook(Vec centre, const Box& box)
      : centre_(centre),
        box_(box),
        nearest_{limit(centre.x, box.low.x, box.high.x), limit(centre.y, box.low.y, box.high.y)},
        faces_{centre.y < box.low.y, box.high.x < centre.x, box.high.y < centre.y,
               centre.x < box.low.x} {
    // A centre on the outline counts as facing the bottom.
    if (nearest_ == centre) {
      nearest_.y = box.high.y;
      faces_[kBottom] = true;
    }
    distance_ = length(nearest_ - centre);
  }

  std::optional<Glimpse> seen_by(const Cone& cone) const {
    if (takes_in(cone, distance_ == 0 ? Vec{0, -1} : nearest_ - centre_))
      return Glimpse{distance_, nearest_};
    std::optional<Glimpse> best;
    float left = 0, right = 0;  // how far along each edge it has met a side; 0 if it has not
    for (const Side side : {kTop, kRight, kBottom, kLeft}) {
      if (!faces_[side]) continue;
      meet(cone.left, cone.range, side, left);
      meet(cone.right, cone.range, side, right);
      const bool both = left > 0 && right > 0;
      const float distance = both ? at_most(left, right) : at_least(left, right);
      if (distance == 0 || (best && distance >= best->distance)) continue;
      // DarwinBots quirk: when only the left edge meets the shape the spot is on the right edge,
      // off the shape, where one expects the point that was met.
      best = {distance, centre_ + (both && left < right ? cone.left : cone.right) * distance};
    }
    return best;
  }

 private:
  enum Side { kTop, kRight, kBottom, kLeft };

  // Sets `distance` if the ray meets the side within the range.
  void meet(Vec ray, float range, Side side, float& distance) const {
    const bool level = side == kTop || side == kBottom;
    float Vec::*const across = level ? &Vec::y : &Vec::x;
    float Vec::*const along = level ? &Vec::x : &Vec::y;
    if (ray.*across == 0) return;
    const Vec corner = side == kTop || side == kLeft ? box_.low : box_.high;
    const float way = (corner.*across - centre_.*across) / ray.*across;
    const float place = centre_.*along + way * ray.*along;
    if (way > 0 && way <= range && place >= box_.low.*along && place <= box_.high.*along)
      distance = way;
  }

  Vec centre_;
  Box box_;
  Vec nearest_;
  float distance_;
  std::array<bool, 4> faces_;  // by Side: whether the centre is strictly beyond it
};

}  // namespace

[[gnu::noinline, gnu::flatten]] const Shape* look_at_shapes(const State& state, Bot& bot,
                                                            const Gaze& gaze) {
  const Vec centre = bot.position;
  float furthest = 0;
  for (const float range : gaze.optics.range) furthest = at_least(furthest, range * gaze.strength);
  const Box in_range = Box::around(centre, furthest);
  if (!state.shapes.any_touch(in_range)) return nullptr;

  std::array<Cone, kEyes> cones;
  for (int place = 0; place < kEyes; ++place) {
    const Eye eye = gaze.eye(place);
    cones[eye.number] = cone_of(eye, bot.cells[cell::kEye1width + eye.number]);
  }
  const int focus = gaze.optics.number[Optics::kFocus];
  Cell* const values = bot.cells + cell::kEye1;
  const Shape* target = nullptr;
  // DarwinBots quirk: only eye 5 moves this point, so another focus eye reports what eye 5 last
  // found, or the origin, where one expects what it sees itself.
  Vec point;
  state.shapes.find(in_range, [&](const Shape& shape) {
    const Box box = shape.box();
    if (box.overlaps({centre, centre})) {
      std::fill_n(values, kEyes, static_cast<Cell>(kFull));
      target = &shape;
      return true;
    }
    const Outlook outlook(centre, box);
    for (int eye = 0; eye < kEyes; ++eye) {
      const Cone& cone = cones[eye];
      if (!box.touches(Box::around(centre, cone.range))) continue;
      const std::optional<Glimpse> glimpse = outlook.seen_by(cone);
      if (!glimpse) continue;
      if (eye == kMiddleEye) point = glimpse->spot;
      const float raw = raw_shape_value(cone.range, glimpse->distance - bot.radius);
      if (raw <= values[eye]) continue;
      values[eye] = cell_value(raw);
      if (eye != focus) continue;
      bot.cells[cell::kEyef] = values[eye];
      bot.cold->point_on_shape = point;
      target = &shape;
    }
    return false;
  });
  return target;
}

}  // namespace palestra::darwinbots
