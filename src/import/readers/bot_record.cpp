#include "import/readers/bot_record.hpp"

#include <optional>

#include "job/darwinbots/rates.hpp"

namespace palestra::darwinbots::files {
namespace {

constexpr int kTieEnds = 11, kTieEndBytes = 38, kHardTieEndBytes = 13;
constexpr int kSavedDefinitions = 50, kMemoryCells = 1001, kAncestorBytes = 1503 * 4;
constexpr int kTokenBytes = 4, kShortestRecord = 2805;

// The files number the kinds as dna::Kind does, but for a gap at 8, and each kind's commands
// from 1.
std::optional<dna::Token> saved_token(int kind, int value) {
  constexpr int kGap = 8, kTerminator = 10;
  if (kind == 0) return dna::Token::number(value);
  if (kind == 1) return dna::Token::read(value);
  if (kind < 0 || kind == kGap || kind > kTerminator || value < 1) return std::nullopt;
  const auto ours = static_cast<dna::Kind>(kind < kGap ? kind : kind - 1);
  const int op = static_cast<int>(dna::first_of(ours)) + value - 1;
  if (op >= dna::kOps || dna::kind_of(static_cast<dna::Op>(op)) != ours) return std::nullopt;
  return dna::Token{static_cast<dna::Op>(op)};
}

// `debugint` keeps the length, and is nearly as idle as a token that means nothing.
void read_dna(BinaryItems& in, BotRecord& bot) {
  const int length = in.count(kI16, kTokenBytes, "tokens of DNA");
  std::string_view bytes = in.bytes(length * kTokenBytes);
  const auto take_i16 = [&] {
    const auto low = static_cast<unsigned char>(bytes[0]),
               high = static_cast<unsigned char>(bytes[1]);
    bytes.remove_prefix(2);
    return static_cast<std::int16_t>(high << 8 | low);
  };
  bot.dna = {dna::Token{}};
  for (int position = 1; position < length; ++position) {
    const int kind = take_i16();
    const std::optional<dna::Token> token = saved_token(kind, take_i16());
    bot.unknown_tokens += !token;
    bot.dna.push_back(token.value_or(dna::Token{dna::Op::kDebugInt}));
  }
  // Whatever the last token is, DarwinBots makes it `end`.
  bot.dna.push_back({dna::Op::kEnd});
}

void read_memory(BinaryItems& in, BotRecord& bot) {
  in.skip_bytes(2 * kFirstInheritedCell);
  for (int cell = 0; cell < kInheritedCells; ++cell) bot.inherited.push_back(in.number(kI16));
  in.skip_bytes(2 * (kMemoryCells - kFirstInheritedCell - kInheritedCells));
}

// The bot's mutations in words, which can be megabytes. A length of 1 stands for a longer one.
void skip_log(BinaryItems& in) {
  constexpr const char* kThings = "bytes of a bot's history";
  const int length = in.count(kI16, 1, kThings);
  in.skip_bytes(length == 1 ? in.count(kI32, 1, kThings) : length);
}

// What every version wrote.
void read_first_part(BinaryItems& in, BotRecord& bot) {
  in.read(bot.settings, {{kFlag, "plant"}, {kFlag}, {kFlag}});
  in.skip({kF32}, 7);  // place and motion
  in.skip_bytes(kTieEnds * kTieEndBytes);
  bot.energy = in.number(kF32);
  in.skip({kS16, kI16}, kSavedDefinitions);
  in.skip({kI16});
  read_memory(in, bot);
  read_dna(in, bot);
  read_rates(in, kF32, kOperatorPlaces, bot.settings);
  in.skip({kI16, kI16, kI16, kI32});  // children, mutations and parent
  bot.age = static_cast<int>(in.number(kI32));
  in.skip({kI32, kI16});  // cycle of birth, genes
  bot.generation = static_cast<int>(in.number(kI16));
  in.skip({kI16}, 15);  // length and pattern
  in.skip({kI32});      // colour
}

// The later parts came in one at a time, so the record may end before any of them. Each function
// returns whether it goes on past that part.
class LaterParts {
 public:
  LaterParts(BinaryItems& in, BotRecord& bot) : in_(in), bot_(bot) {}

  void read() {
    const bool extra_mutations =
        read_up_to_2_43() && read_up_to_2_45_02() && read_up_to_2_46() && in_.flag();
    if (!extra_mutations) clear_extra_rates(bot_.settings);
    if (!optional({{kFlag, "no_chloroplasts"}})) return in_.take_mark("a bot");
    bot_.settings.set("must_be_multibot", in_.number(kU8) != 0);
    in_.skip({kU8});
    bot_.settings.set("die_on_foul", static_cast<int>(in_.number(kU8)) % 2 == 1);
    if (!in_.at_mark()) bot_.era = Era::kLatest;
    in_.skip_past_mark();
  }

 private:
  bool goes_on() { return !in_.at_mark(); }

  // Reads the fields that come before the end, and returns whether anything follows them.
  bool optional(std::initializer_list<Field> fields) {
    for (const Field& field : fields) {
      if (goes_on()) in_.read(bot_.settings, {field});
    }
    return goes_on();
  }

  bool read_up_to_2_43() {
    if (!goes_on()) return false;
    bot_.body = in_.number(kF32);
    in_.skip({kF32});
    const bool corpse = in_.flag();
    in_.skip({kF32, kF32, kF32, kF32, kI16});  // wastes, poison and venom
    bot_.living = in_.flag() && !corpse;
    in_.skip({kFlag});
    if (goes_on()) bot_.file = in_.text(kS16);
    if (optional({{kS16}})) skip_log(in_);
    if (optional({{kFlag, "mutations"}})) read_sizes(in_, kF32, bot_.settings);
    if (goes_on()) read_shares(in_, kI16, bot_.settings);
    if (optional({{kFlag}})) bot_.new_move = in_.flag();
    if (goes_on()) bot_.slot = static_cast<int>(in_.number(kI16));
    return optional({{kFlag, "blind"},
                     {kFlag, "dna_disabled"},
                     {kFlag, "movement_disabled"},
                     {kFlag, "sterile"},
                     {kF32},  // shell
                     {kF32}});
  }

  bool read_up_to_2_45_02() {
    bot_.era = Era::k2_45_02;
    if (optional({{kFlag, "virus_immune"}, {kI16}})) {
      in_.skip_bytes(kTokenBytes * in_.count(kI16, kTokenBytes, "tokens of sperm"));
    }
    if (optional({{kI16}})) in_.skip_bytes(2 + kAncestorBytes);
    return optional({{kI32}, {kI32}});  // its native world, and its serial
  }

  bool read_up_to_2_46() {
    bot_.era = Era::k2_45_03;
    in_.skip_bytes(2 + kTieEnds * kHardTieEndBytes);
    if (!optional({{kF32}})) return false;
    bot_.era = Era::k2_46_00;
    if (!optional({{kF32}})) return false;  // chloroplasts
    bot_.era = Era::k2_48_24;
    in_.skip({kI16}, 15);               // pending inherited values
    if (goes_on()) in_.skip_bytes(50);  // its tag
    return goes_on();
  }

  BinaryItems& in_;
  BotRecord& bot_;
};

}  // namespace

BotRecord read_bot(BinaryItems& in) {
  BotRecord bot{in.offset()};
  read_first_part(in, bot);
  LaterParts(in, bot).read();
  return bot;
}

int read_bots(BinaryItems& in, const BotVisitor& visit) {
  const int count = in.count(kI16, kShortestRecord, "bots");
  for (int index = 0; index < count; ++index) visit(read_bot(in));
  return count;
}

int read_dbo(BinaryItems& in, const BotVisitor& visit) {
  const int count = read_bots(in, visit);
  if (count == 0) in.refuse("the organism has no bots", "the file is damaged, or is no .dbo");
  return count;
}

}  // namespace palestra::darwinbots::files
