#include "core/worlds/darwinbots/breeding/graft.hpp"

#include "core/base/hash.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kFirstInheritedCell = 971, kLastInheritedCell = 990;
// The longest run of cells that have no name.
constexpr int kFirstSpareCell = 540, kSpareCells = 145;

std::set<int> cells_used(const GeneText& gene) {
  std::set<int> cells = gene.reads();
  cells.merge(gene.writes());
  return cells;
}

// Where each private cell of a donor goes. A cell's new place follows from the donor and the cell
// alone, so that genes which are grafted in different generations find each other again.
class CellMoves {
 public:
  CellMoves(const BotText& host, const std::string& donor) : donor_(donor) {
    for (const GeneText& gene : host.genes) {
      (gene.donor == donor ? own_ : others_).merge(cells_used(gene));
    }
  }

  int operator()(int cell) const {
    if (donor_.empty() || !is_private_cell(cell)) return cell;
    const int spare =
        kFirstSpareCell + static_cast<int>(Hash().add(donor_).add(cell).value() % kSpareCells);
    const bool clashes = others_.contains(cell) && !own_.contains(cell);
    return own_.contains(spare) || (clashes && !others_.contains(spare)) ? spare : cell;
  }

 private:
  const std::string& donor_;
  std::set<int> own_, others_;
};

// How to write one of a donor's words in the host, so that it is `token` there.
std::string word_in_host(std::string_view word, dna::Token token, BotText& host,
                         const BotText& donor) {
  if (!token.has_value()) return std::string(word);
  const std::string name(name_in(word));
  if (name.empty()) return dna::spelling(token);
  // The host may have a use of its own for the name, even without defining it.
  if (donor.definitions.contains(name) && !host.definitions.contains(name) &&
      dna::sysvar_address(name) == 0 && host.text().find("." + name) == std::string::npos) {
    host.define(name, token.value);
  }
  const auto defined = host.definitions.find(name);
  // A `def` holds only below its line, so one that is not in the head cannot be relied on.
  const bool same = defined == host.definitions.end()
                        ? token.value != 0 && token.value == dna::sysvar_address(name)
                        : token.value == defined->second &&
                              host.head.find("def " + name + " ") != std::string::npos;
  return same ? std::string(word) : dna::spelling(token);
}

GeneText adapted(const GeneText& gene, BotText& host, const BotText& donor,
                 const CellMoves& moves) {
  const std::set<int> cells = cells_used(gene);
  std::string text;
  std::size_t copied = 0;
  for (std::size_t index = 0; index < gene.words.size(); ++index) {
    auto [offset, length, token] = gene.words[index];
    const std::string_view word = std::string_view(gene.text).substr(offset, length);
    const bool names_a_cell = !name_in(word).empty() && cells.contains(token.value);
    if (token.op == dna::Op::kRead || gene.is_address(index) || names_a_cell) {
      token.value = static_cast<std::int16_t>(moves(token.value));
    }
    text += gene.text.substr(copied, offset - copied) + word_in_host(word, token, host, donor);
    copied = offset + length;
  }
  text = split_off_definitions(text + gene.text.substr(copied)).first;
  if (text.back() != '\n') text += '\n';
  if (gene.words.back().token.op != dna::Op::kStop) text += "stop\n";
  return {.text = text};
}

}  // namespace

bool is_private_cell(int cell) {
  return cell >= 1 && cell <= dna::kCells && dna::sysvar_name(cell).empty() &&
         (cell < kFirstInheritedCell || cell > kLastInheritedCell);
}

void graft(BotText& host, std::size_t place, const BotText& donor,
           std::span<const std::size_t> genes, const std::string& name) {
  const CellMoves moves(host, name);
  for (const std::size_t number : genes) {
    GeneText gene = adapted(donor.genes[number], host, donor, moves);
    if (!name.empty()) gene.text.insert(0, credit_line(name, number + 1));
    host.insert(place++, std::move(gene));
  }
  // The new genes have no words until their text is read in its place.
  host = BotText(host.text());
}

}  // namespace palestra::darwinbots
