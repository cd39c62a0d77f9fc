#include "core/worlds/darwinbots/dna/text/writer.hpp"

#include "core/worlds/darwinbots/dna/sysvars.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr std::size_t kLineWidth = 90;

// An address is written as its sysvar, where it has one.
std::string readable(Token token, Token next) {
  const bool is_address = token.op == Op::kRead || is_store(next.op) || next.op == Op::kFetch;
  const std::string name(token.has_value() && is_address ? sysvar_name(token.value) : "");
  if (name.empty()) return spelling(token);
  return (token.op == Op::kRead ? "*." : ".") + name;
}

bool stands_alone(Op op) { return is_flow(op) || op == Op::kEnd; }

}  // namespace

std::string bot_file(const Genome& genome) {
  const Tokens& tokens = genome.stored();
  std::string text;
  if (tokens[0] != Token{} && !is_flow(tokens[0].op)) {
    text += "' With a definition in the file, the first word goes to the hidden slot.\n";
    text += "def hidden 0\n" + spelling(tokens[0]) + "\n";
  }
  std::string line;
  // The last `end` is left out, as loading adds one.
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Op op = tokens[i].op;
    line += (stands_alone(op) ? ""
             : line.empty()   ? "  "
                              : " ") +
            readable(tokens[i], tokens[i + 1]);
    if (stands_alone(op) || stands_alone(tokens[i + 1].op) || is_store(op) || is_comparison(op) ||
        line.size() > kLineWidth) {
      text += line + (op == Op::kStop ? "\n\n" : "\n");
      line.clear();
    }
  }
  return text;
}

}  // namespace palestra::darwinbots::dna
