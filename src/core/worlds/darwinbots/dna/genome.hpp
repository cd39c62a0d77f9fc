#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/worlds/darwinbots/dna/token.hpp"

namespace palestra::darwinbots::dna {

// The most tokens in a genome, counting its `end`.
inline constexpr int kLongestDna = 32000;

// The counts that a bot reads from .myup to .myvenom, in that order. Others see the first nine.
using Signature = std::array<std::int16_t, 11>;

// A bot's DNA and what follows from it. It never changes, so threads may share it.
class Genome {
 public:
  // `stored` begins with the hidden slot, which never runs, and finishes with an `end` after it.
  explicit Genome(Tokens stored = {Token{}, Token{Op::kEnd}});

  // Everything: the hidden slot, the code, the first `end` and whatever follows it.
  const Tokens& stored() const { return stored_; }
  // The tokens that run: those between the hidden slot and the first `end`.
  std::span<const Token> code() const { return std::span(stored_).subspan(1, length_ - 1); }

  int length() const { return length_; }                              // .dnalen
  int gene_count() const { return static_cast<int>(genes_.size()); }  // .genes
  const Signature& signature() const { return signature_; }
  // A hash of stored().
  std::uint64_t fingerprint() const { return fingerprint_; }

  // The tokens of a gene, numbered from 1; empty if there is no such gene.
  std::span<const Token> gene(int number) const;

  // What .delgene leaves. The gene must exist.
  Genome without_gene(int number) const;
  // With a virus's tokens after gene `after`, or in front for 0. Nothing if that is too long.
  std::optional<Genome> with_gene(std::span<const Token> tokens, int after) const;
  // With 0 in the hidden slot, as an asexual child has.
  Genome with_blank_slot() const;

  bool operator==(const Genome& other) const { return stored_ == other.stored_; }

 private:
  struct Extent {
    int begin, end;  // positions in stored_
  };

  Genome spliced(Extent cut, std::span<const Token> inserted) const;

  Tokens stored_;
  int length_ = 1;
  std::vector<Extent> genes_;
  Signature signature_{};
  std::uint64_t fingerprint_ = 0;
};

}  // namespace palestra::darwinbots::dna
