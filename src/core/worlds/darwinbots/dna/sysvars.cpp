#include "core/worlds/darwinbots/dna/sysvars.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace palestra::darwinbots::dna {
namespace {

using namespace cell;

constexpr Sysvar sense(std::string_view name, int address) { return {name, address, true, false}; }
constexpr Sysvar order(std::string_view name, int address) { return {name, address, false, true}; }
constexpr Sysvar both(std::string_view name, int address) { return {name, address, true, true}; }

// Mutation picks rows by position, so their order is part of the rules.
// clang-format off
constexpr Sysvar kSysvars[] = {
    order("up", kUp), order("dn", kDn), order("sx", kSx), order("dx", kDx), order("aimdx", kAimdx),
    order("aimright", kAimdx), order("aimsx", kAimsx), order("aimleft", kAimsx),
    order("shoot", kShoot), order("shootval", kShootval), sense("robage", kRobage),
    sense("mass", kMass), sense("maxvel", kMaxvel), both("timer", kTimer), sense("aim", kAim),
    order("setaim", kSetaim), sense("bodgain", kBodgain), sense("bodloss", kBodloss),
    sense("velscalar", kVelscalar), sense("velsx", kVelsx), sense("veldx", kVeldx),
    sense("veldn", kVeldn), sense("velup", kVelup), sense("vel", kVelup), sense("hit", kHit),
    sense("shflav", kShflav), sense("pain", kPain), sense("pleas", kPleas), sense("hitup", kHitup),
    sense("hitdn", kHitdn), sense("hitdx", kHitdx), sense("hitsx", kHitsx), sense("shang", kShang),
    sense("shup", kShup), sense("shdn", kShdn), sense("shdx", kShdx), sense("shsx", kShsx),
    sense("edge", kEdge), sense("fixed", kFixed), order("fixpos", kFixpos), sense("ypos", kYpos),
    sense("depth", kYpos), sense("daytime", kDaytime), sense("xpos", kXpos), sense("kills", kKills),
    sense("hitang", kHitang), order("repro", kRepro), order("mrepro", kMrepro),
    order("sexrepro", kSexrepro), sense("fertilized", kFertilized), sense("nrg", kNrg),
    sense("body", kBody), order("fdbody", kFdbody), order("strbody", kStrbody),
    order("setboy", kSetboy), sense("rdboy", kRdboy), order("tie", kTie),
    order("stifftie", kStifftie), order("mkvirus", kMkvirus), sense("dnalen", kDnalen),
    sense("vtimer", kVtimer), order("vshoot", kVshoot), sense("genes", kGenes),
    order("delgene", kDelgene), sense("thisgene", kThisgene), sense("sun", kSun),
    sense("totalbots", kTotalbots), sense("totalmyspecies", kTotalmyspecies),
    order("tout1", kTout1), order("tout2", kTout2), order("tout3", kTout3), order("tout4", kTout4),
    order("tout5", kTout5), order("tout6", kTout6), order("tout7", kTout7), order("tout8", kTout8),
    order("tout9", kTout9), order("tout10", kTout10), sense("tin1", kTin1), sense("tin2", kTin2),
    sense("tin3", kTin3), sense("tin4", kTin4), sense("tin5", kTin5), sense("tin6", kTin6),
    sense("tin7", kTin7), sense("tin8", kTin8), sense("tin9", kTin9), sense("tin10", kTin10),
    sense("trefbody", kTrefbody), sense("trefxpos", kTrefxpos), sense("trefypos", kTrefypos),
    sense("trefvelmysx", kTrefvelmysx), sense("trefvelmydx", kTrefvelmydx),
    sense("trefvelmydn", kTrefvelmydn), sense("trefvelmyup", kTrefvelmyup),
    sense("trefvelscalar", kTrefvelscalar), sense("trefvelyoursx", kTrefvelyoursx),
    sense("trefvelyourdx", kTrefvelyourdx), sense("trefvelyourdn", kTrefvelyourdn),
    sense("trefvelyourup", kTrefvelyourup), sense("trefshell", kTrefshell),
    sense("tieang", kTieang), sense("tielen", kTielen), order("tieloc", kTieloc),
    order("tieval", kTieval), sense("tiepres", kTiepres), order("tienum", kTienum),
    sense("trefup", kTrefup), sense("trefdn", kTrefdn), sense("trefsx", kTrefsx),
    sense("trefdx", kTrefdx), sense("trefaimdx", kTrefaimdx), sense("trefaimsx", kTrefaimsx),
    sense("trefshoot", kTrefshoot), sense("trefeye", kTrefeye), sense("trefnrg", kTrefnrg),
    sense("trefage", kTrefage), sense("numties", kNumties), order("deltie", kDeltie),
    order("fixang", kFixang), order("fixlen", kFixlen), sense("multi", kMulti),
    order("readtie", kReadtie), sense("memval", kMemval), order("memloc", kMemloc),
    sense("tmemval", kTmemval), order("tmemloc", kTmemloc), sense("reffixed", kReffixed),
    sense("treffixed", kTreffixed), sense("trefaim", kTrefaim), both("tieang1", kTieang1),
    both("tieang2", kTieang2), both("tieang3", kTieang3), both("tieang4", kTieang4),
    both("tielen1", kTielen1), both("tielen2", kTielen2), both("tielen3", kTielen3),
    both("tielen4", kTielen4), sense("eye1", kEye1), sense("eye2", kEye2), sense("eye3", kEye3),
    sense("eye4", kEye4), sense("eye5", kEye5), sense("eye6", kEye6), sense("eye7", kEye7),
    sense("eye8", kEye8), sense("eye9", kEye9), sense("eyef", kEyef), order("focuseye", kFocuseye),
    order("eye1dir", kEye1dir), order("eye2dir", kEye2dir), order("eye3dir", kEye3dir),
    order("eye4dir", kEye4dir), order("eye5dir", kEye5dir), order("eye6dir", kEye6dir),
    order("eye7dir", kEye7dir), order("eye8dir", kEye8dir), order("eye9dir", kEye9dir),
    order("eye1width", kEye1width), order("eye2width", kEye2width), order("eye3width", kEye3width),
    order("eye4width", kEye4width), order("eye5width", kEye5width), order("eye6width", kEye6width),
    order("eye7width", kEye7width), order("eye8width", kEye8width), order("eye9width", kEye9width),
    sense("reftype", kReftype), sense("refmulti", kRefmulti), sense("refshell", kRefshell),
    sense("refbody", kRefbody), sense("refxpos", kRefxpos), sense("refypos", kRefypos),
    sense("refvelscalar", kRefvelscalar), sense("refvelsx", kRefvelsx),
    sense("refveldx", kRefveldx), sense("refveldn", kRefveldn), sense("refvelup", kRefvelup),
    sense("refvel", kRefvelup), sense("refup", kRefup), sense("refdn", kRefdn),
    sense("refsx", kRefsx), sense("refdx", kRefdx), sense("refaimdx", kRefaimdx),
    sense("refaimsx", kRefaimsx), sense("refshoot", kRefshoot), sense("refeye", kRefeye),
    sense("refnrg", kRefnrg), sense("refage", kRefage), sense("refaim", kRefaim),
    sense("reftie", kReftie), sense("refpoison", kRefpoison), sense("refvenom", kRefvenom),
    sense("refkills", kRefkills), sense("myup", kMyup), sense("mydn", kMydn), sense("mysx", kMysx),
    sense("mydx", kMydx), sense("myaimdx", kMyaimdx), sense("myaimsx", kMyaimsx),
    sense("myshoot", kMyshoot), sense("myeye", kMyeye), sense("myties", kMyties),
    sense("mypoison", kMypoison), sense("myvenom", kMyvenom), order("out1", kOut1),
    order("out2", kOut2), order("out3", kOut3), order("out4", kOut4), order("out5", kOut5),
    order("out6", kOut6), order("out7", kOut7), order("out8", kOut8), order("out9", kOut9),
    order("out10", kOut10), sense("in1", kIn1), sense("in2", kIn2), sense("in3", kIn3),
    sense("in4", kIn4), sense("in5", kIn5), sense("in6", kIn6), sense("in7", kIn7),
    sense("in8", kIn8), sense("in9", kIn9), sense("in10", kIn10), order("mkslime", kMkslime),
    sense("slime", kSlime), order("mkshell", kMkshell), sense("shell", kShell),
    order("strvenom", kStrvenom), order("mkvenom", kStrvenom), sense("venom", kVenom),
    order("strpoison", kStrpoison), order("mkpoison", kStrpoison), sense("poison", kPoison),
    sense("waste", kWaste), sense("pwaste", kPwaste), order("sharenrg", kSharenrg),
    order("sharewaste", kSharewaste), order("shareshell", kShareshell),
    order("shareslime", kShareslime), order("ploc", kPloc), order("vloc", kVloc),
    order("venval", kVenval), sense("paralyzed", kParalyzed), sense("poisoned", kPoisoned),
    order("pval", kPval), order("backshot", kBackshot), order("aimshoot", kAimshoot),
    sense("chlr", kChlr), order("mkchlr", kMkchlr), order("rmchlr", kRmchlr),
    sense("light", kLight), sense("availability", kLight), order("sharechlr", kSharechlr),
};
// clang-format on

}  // namespace

std::span<const Sysvar> sysvars() { return kSysvars; }

int sysvar_address(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto* found = std::ranges::find(kSysvars, std::string_view(lower), &Sysvar::name);
  return found == std::end(kSysvars) ? 0 : found->address;
}

std::string_view sysvar_name(int address) {
  const auto* found = std::ranges::lower_bound(kSysvars, address, {}, &Sysvar::address);
  return found != std::end(kSysvars) && found->address == address ? found->name : "";
}

}  // namespace palestra::darwinbots::dna
