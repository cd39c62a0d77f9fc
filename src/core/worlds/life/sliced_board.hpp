#pragma once

#include <vector>

#include "core/worlds/life/board.hpp"
#include "core/worlds/life/kernels.hpp"
#include "core/worlds/life/laws.hpp"
#include "core/worlds/life/slices.hpp"

namespace palestra::life {

// A board of bit planes, which updates a whole vector of cells with each instruction.
class SlicedBoard final : public Board {
 public:
  SlicedBoard(const Cells& cells, const Laws& laws);
  // The board that save() wrote under these laws. Throws BadBytes.
  SlicedBoard(Size size, const Laws& laws, Decoder& snapshot);

  void step() override;
  void remove(int colour) override;
  Census census() const override;
  Cells cells() const override;
  void save(Encoder& snapshot) const override;

  // The words of two moments are equal exactly if their cells are.
  const Words& words() const { return now_; }
  const Laws& laws() const { return laws_; }

 private:
  SlicedBoard(Size size, const Laws& laws);

  void bar(int colour);
  void add_row(const Cells& cells, int row);
  Cell cell_at(std::ptrdiff_t word, int bit) const;
  void settle(const Dispute& dispute);

  Laws laws_;
  Slicing slicing_;
  Words now_, next_;
  std::vector<Dispute> disputes_;
};

}  // namespace palestra::life
