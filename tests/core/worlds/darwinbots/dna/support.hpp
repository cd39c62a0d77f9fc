#pragma once

#include <gmock/gmock.h>

#include <span>
#include <string>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/dna/text/listing.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"

namespace palestra::darwinbots::dna {

inline Genome load(const std::string& text) {
  Diagnostics ignored;
  return load_genome({"bot.txt", text}, ignored);
}

// The genome that stores exactly these words, the first in its hidden slot.
inline Genome stored(const std::string& text) {
  const Source source{"", text};
  Tokens tokens;
  for (const Word& word : read_listing(source).words) tokens.push_back(word.token);
  return Genome(tokens);
}

inline std::string text_of(std::span<const Token> tokens) {
  Texts words;
  for (const Token token : tokens) words.push_back(spelling(token));
  return join(words, " ");
}

// From position 1 on.
inline std::string text_of(const Genome& genome) {
  return text_of(std::span(genome.stored()).subspan(1));
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace palestra::darwinbots::dna
