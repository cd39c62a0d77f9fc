#include "job/darwinbots/items.hpp"

#include <utility>

namespace palestra::darwinbots::files {

void Items::skip(std::initializer_list<Item> items, int times) {
  for (int time = 0; time < times; ++time) {
    for (const Item item : items) next(item);
  }
}

void Items::read(Settings& into, std::initializer_list<Field> fields) {
  for (const Field& field : fields) {
    Value value = next(field.item);
    if (field.key != nullptr) into.set(field.key, std::move(value));
  }
}

void Items::skip_if_there(std::initializer_list<Item> items, int times) {
  for (int time = 0; time < times; ++time) {
    for (const Item item : items) {
      if (more()) next(item);
    }
  }
}

void Items::read_if_there(Settings& into, std::initializer_list<Field> fields) {
  for (const Field& field : fields) {
    if (more()) read(into, {field});
  }
}

bool Items::more() {
  ran_out_ = ran_out_ || at_end();
  return !ran_out_;
}

void Items::version_ends() {
  if (!ran_out_ && at_end()) ended_with_version_ = true;
}

}  // namespace palestra::darwinbots::files
