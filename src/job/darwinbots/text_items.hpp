#pragma once

#include <string_view>

#include "core/base/source.hpp"
#include "job/darwinbots/items.hpp"

namespace palestra::darwinbots::files {

// A text file with one item to a line: 16000, -.5, #TRUE# or "Alga.txt". The source must outlive
// it.
class TextItems final : public Items {
 public:
  explicit TextItems(const Source& source);

  Value next(Item item) override;
  bool at_end() override { return rest_.empty(); }
  [[noreturn]] void refuse(const std::string& message, const std::string& remedy) const override;

  // The line of the item that was read last.
  Location where() const { return source_.at(line_); }
  // Warns of any lines that are left.
  void finish(Diagnostics& warnings) const;

 private:
  [[noreturn]] void refuse_type(std::string_view line, Item wanted) const;

  const Source& source_;
  std::string_view rest_;
  int line_ = 0;
};

}  // namespace palestra::darwinbots::files
