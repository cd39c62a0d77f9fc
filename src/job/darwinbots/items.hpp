#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

#include "core/base/settings.hpp"

// The files of the original DarwinBots program. They name nothing: each is a fixed sequence of
// items, to which later versions only appended.
namespace palestra::darwinbots::files {

// The types of item. Text files have the first four, and binary files flags and the rest.
enum Item : std::uint8_t { kFlag, kWhole, kReal, kText, kU8, kI16, kI32, kF32, kF64, kS16, kS32 };

// An item, and the setting that it gives, if any.
struct Field {
  Item item;
  const char* key = nullptr;
};

// Reads a file item by item. What is missing or of the wrong type is thrown as InputError.
class Items {
 public:
  virtual ~Items() = default;

  // A bool, a double or a text.
  virtual Value next(Item item) = 0;
  virtual bool at_end() = 0;
  // Refuses the file at the item that was read last.
  [[noreturn]] virtual void refuse(const std::string& message, const std::string& remedy) const = 0;

  bool flag() { return std::get<bool>(next(kFlag)); }
  double number(Item item) { return std::get<double>(next(item)); }
  std::string text(Item item) { return std::get<std::string>(next(item)); }
  void skip(std::initializer_list<Item> items, int times = 1);
  void read(Settings& into, std::initializer_list<Field> fields);

  // The same for items that an older version did not write: they stop quietly at the end.
  void skip_if_there(std::initializer_list<Item> items, int times = 1);
  void read_if_there(Settings& into, std::initializer_list<Field> fields);
  // Whether such an item follows.
  bool more();

  // Says that some version's files end here.
  void version_ends();
  // Whether the file has ended at a place where no known version's do.
  bool ended_oddly() const { return ran_out_ && !ended_with_version_; }

 private:
  bool ran_out_ = false, ended_with_version_ = false;
};

}  // namespace palestra::darwinbots::files
