#include "core/tournament/job.hpp"

namespace palestra {

int Job::variant_count() const {
  int count = 1;
  for (const SweepAxis& axis : sweep) count *= static_cast<int>(axis.values.size());
  return count;
}

std::vector<Value> Job::sweep_point(int variant) const {
  std::vector<Value> point(sweep.size());
  for (std::size_t axis = point.size(); axis-- > 0;) {
    const std::vector<Value>& values = sweep[axis].values;
    point[axis] = values[variant % values.size()];
    variant /= static_cast<int>(values.size());
  }
  return point;
}

}  // namespace palestra
