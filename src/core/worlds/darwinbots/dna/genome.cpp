#include "core/worlds/darwinbots/dna/genome.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/hash.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"

namespace palestra::darwinbots::dna {
namespace {

// The .my* cell that counts a token, or 0. Only the exact number counts: not -7, nor 1007.
int signature_cell(Token token, bool before_store) {
  using namespace cell;
  const int value = token.value;
  if (token.op == Op::kRead) return value >= kEye1 && value <= kEye9 ? kMyeye : 0;
  if (value == kTie) return kMyties;
  if (!before_store) return 0;
  if (value >= kUp && value <= kShoot) return kMyup + value - kUp;
  return value == kStrpoison ? kMypoison : value == kStrvenom ? kMyvenom : 0;
}

std::uint64_t hash_of(const Tokens& tokens) {
  const auto bits = [&](std::size_t i) -> std::uint64_t {
    if (i >= tokens.size()) return 0;
    return static_cast<unsigned>(tokens[i].op) << 16 | static_cast<std::uint16_t>(tokens[i].value);
  };
  Hash hash;
  hash.add(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); i += 2) hash.add(bits(i) << 32 | bits(i + 1));
  return hash.value();
}

}  // namespace

Genome::Genome(Tokens stored) : stored_(std::move(stored)), fingerprint_(hash_of(stored_)) {
  if (stored_.size() < 2 || stored_.back().op != Op::kEnd) {
    throw std::logic_error("a genome must finish with an end");
  }
  Op last_flow = Op::kStop;
  for (; stored_[length_].op != Op::kEnd; ++length_) {
    const Token token = stored_[length_];
    if (begins_gene(token.op, last_flow)) genes_.push_back({length_, length_});
    if (last_flow != Op::kStop || begins_gene(token.op, last_flow)) genes_.back().end = length_ + 1;
    if (is_flow(token.op)) last_flow = token.op;
    if (const int counter = signature_cell(token, is_store(stored_[length_ + 1].op))) {
      ++signature_[counter - cell::kMyup];
    }
  }
}

std::span<const Token> Genome::gene(int number) const {
  if (number < 1 || number > gene_count()) return {};
  const auto [begin, end] = genes_[number - 1];
  return std::span(stored_).subspan(begin, end - begin);
}

Genome Genome::without_gene(int number) const { return spliced(genes_.at(number - 1), {}); }

std::optional<Genome> Genome::with_gene(std::span<const Token> tokens, int after) const {
  if (length_ + std::ssize(tokens) > kLongestDna) return std::nullopt;
  const int place = after == 0 ? 1 : genes_.at(after - 1).end;
  return spliced({place, place}, tokens);
}

Genome Genome::with_blank_slot() const {
  Tokens tokens = stored_;
  tokens[0] = Token{};
  return Genome(std::move(tokens));
}

// Whatever follows the first `end` is lost.
Genome Genome::spliced(Extent cut, std::span<const Token> inserted) const {
  Tokens tokens;
  tokens.reserve(length_ + 1 + inserted.size() - (cut.end - cut.begin));
  tokens.insert(tokens.end(), stored_.begin(), stored_.begin() + cut.begin);
  tokens.insert(tokens.end(), inserted.begin(), inserted.end());
  tokens.insert(tokens.end(), stored_.begin() + cut.end, stored_.begin() + length_ + 1);
  return Genome(std::move(tokens));
}

}  // namespace palestra::darwinbots::dna
