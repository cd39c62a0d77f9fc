#include "core/worlds/darwinbots/dna/genome.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/base/hash.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"

namespace palestra::darwinbots::dna {
namespace {

// The .my* cell that counts stores to a literal address, or 0. Only the exact number counts: not
// -7, nor 1007.
int counter_of_stores(Token address) {
  using namespace cell;
  const int value = address.op == Op::kNumber ? address.value : 0;
  if (value >= kUp && value <= kShoot) return kMyup + value - kUp;
  return value == kStrpoison ? kMypoison : value == kStrvenom ? kMyvenom : 0;
}

Signature signature_of(std::span<const Token> code) {
  using namespace cell;
  Signature signature{};
  int eyes = 0, ties = 0;
  Token last;
  for (const Token token : code) {
    eyes += int{token.op == Op::kRead} & int{token.value >= kEye1} & int{token.value <= kEye9};
    ties += int{token.op == Op::kNumber} & int{token.value == kTie};
    if (const int counter = is_store(token.op) ? counter_of_stores(last) : 0) {
      ++signature[counter - kMyup];
    }
    last = token;
  }
  signature[kMyeye - kMyup] = static_cast<std::int16_t>(eyes);
  signature[kMyties - kMyup] = static_cast<std::int16_t>(ties);
  return signature;
}

// Three chains of hashing run side by side, as viruses make new genomes all the time.
std::uint64_t hash_of(const Tokens& tokens) {
  const auto bits = [&](std::size_t i) -> std::uint64_t {
    return static_cast<unsigned>(tokens[i].op) << 16 | static_cast<std::uint16_t>(tokens[i].value);
  };
  Hash first, second, third;
  std::size_t i = 0;
  for (; i + 6 <= tokens.size(); i += 6) {
    first.add(bits(i) << 32 | bits(i + 1));
    second.add(bits(i + 2) << 32 | bits(i + 3));
    third.add(bits(i + 4) << 32 | bits(i + 5));
  }
  for (; i < tokens.size(); ++i) third.add(bits(i));
  return Hash()
      .add(tokens.size())
      .add(first.value())
      .add(second.value())
      .add(third.value())
      .value();
}

}  // namespace

Genome::Genome(Tokens stored) : stored_(std::move(stored)), fingerprint_(hash_of(stored_)) {
  if (stored_.size() < 2 || stored_.back().op != Op::kEnd) {
    throw std::logic_error("a genome must finish with an end");
  }
  const Token* const tokens = stored_.data();
  int position = 0;
  for (Op last_flow = Op::kStop; last_flow != Op::kEnd; last_flow = tokens[position].op) {
    while (tokens[++position].op < Op::kCond) {
    }
    const Op op = tokens[position].op;
    if (last_flow != Op::kStop) genes_.back().end = position + (op == Op::kStop ? 1 : 0);
    if (begins_gene(op, last_flow)) genes_.push_back({position, position});
  }
  length_ = position;
  signature_ = signature_of(code());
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
