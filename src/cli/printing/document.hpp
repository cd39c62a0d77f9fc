#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/settings.hpp"

namespace palestra {

enum class Markup : std::uint8_t { kPlain, kMarkdown, kBbcode };

// Prints sentences and tables for a terminal, or to be pasted into a forum. All that it is given
// is text: nothing in it can become markup.
class Document {
 public:
  explicit Document(Markup markup = Markup::kPlain) : markup_(markup) {}

  void line(std::string_view text);
  // A line that is set off from what went before, and says what follows.
  void heading(std::string_view text);
  void list(const Texts& items);
  // The first row is the headings. `alignment` has a '<' or '>' for each column.
  void table(const std::vector<Texts>& rows, std::string_view alignment);

 private:
  enum class Block : std::uint8_t { kNone, kLine, kHeading, kList, kTable };

  void begin(Block block);
  std::string escaped(std::string_view text) const;

  Markup markup_;
  Block last_ = Block::kNone;
};

}  // namespace palestra
