#pragma once

#include "core/base/random.hpp"
#include "core/worlds/darwinbots/dna/mutation/mutation.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"

namespace palestra::darwinbots::dna {

// A normal draw whose mean and result are both limited to 32000 in size.
double limited_normal(double mean, double deviation, Random& random);

// The token that mutation makes of another when it changes its kind.
Token with_kind(Token token, Kind kind);

// Makes single mutations in a copy of a genome, and counts them. Positions run from 1 to
// length() - 1: no edit touches the `end`. The copy is only made at the first edit.
class Editor {
 public:
  Editor(const Genome& genome, Random& random)
      : genome_(genome), random_(random), length_(genome.length()) {}

  int length() const { return length_; }

  // Changes the value or, failing a chance of `value_share` percent, the kind of each token.
  void change(int position, int count, double value_share);
  // Puts a sysvar there, or a fitting value before a store to one.
  void change_to_sysvar(int position);
  // Adds random tokens after a position. False if there is no room.
  bool insert(int after, int count);
  // The next three work on about `count` tokens around a position, and do nothing if none fit.
  void reverse(int centre, int count);
  void translocate(int centre, int count);
  void amplify(int centre, int count);
  // False if there is nothing left there.
  bool erase(int position, int count);
  // Counts a mutation that is not in the DNA.
  void count_one() { ++count_; }

  Mutations finish() &&;

 private:
  Tokens::iterator at(int position);
  int reach(int centre, int count) const;
  Token with_other_value(Token token);
  Token random_token();
  int random_sysvar(bool Sysvar::*role);
  int value_or_sysvar(std::initializer_list<int> values);

  const Genome& genome_;
  Random& random_;
  Tokens tokens_;
  int length_;
  int count_ = 0;
};

}  // namespace palestra::darwinbots::dna
