#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/worlds/darwinbots/dna/token.hpp"

namespace palestra::darwinbots {

// A gene as it stands in a bot file. An `else` stays with the gene before it.
struct GeneText {
  // A word of the gene, by its place in `text`.
  struct Word {
    std::size_t offset, length;
    dna::Token token;
  };

  dna::Tokens tokens() const;
  // Whether a word is a number that a store takes as its address.
  bool is_address(std::size_t word) const;
  // The cells that it reads, and that it stores to, by a number in its text.
  std::set<int> reads() const;
  std::set<int> writes() const;

  std::string before;  // what lies between it and the gene before, and outlives it
  std::string text;    // from the comments right above it to the end of its last line
  std::vector<Word> words;
  std::string donor;  // that its comments credit it to, if any
};

// A bot file cut into genes, so that they can be moved with their comments. Put together again it
// is the same text.
struct BotText {
  // Throws InputError.
  explicit BotText(const std::string& text);

  std::string text() const;
  // Of the genes.
  dna::Tokens tokens() const;
  // The largest share of the tokens that is credited to one donor.
  double largest_donor_share() const;

  void insert(std::size_t place, GeneText gene);
  // Its `def`s stay, since other genes may use them.
  void erase(std::size_t gene);
  // Adds a `def` for the sake of a graft.
  void define(const std::string& name, int value);
  // Takes out those that define() added and that no gene uses any more.
  void drop_unused_definitions();

  std::string head;  // up to the first gene
  std::vector<GeneText> genes;
  std::string tail;  // after the last, with `end`
  std::map<std::string, int, std::less<>> definitions;
};

// The line that credits a gene, numbered from 1, to a donor.
std::string credit_line(const std::string& donor, std::size_t gene);

// The text without its `def` lines, and those lines.
std::pair<std::string, std::string> split_off_definitions(std::string_view text);

// What a word such as ".speed" or "*.speed" names; empty for any other.
std::string_view name_in(std::string_view word);

}  // namespace palestra::darwinbots
