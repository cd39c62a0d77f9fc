#pragma once

#include <bitset>
#include <span>
#include <string_view>

// The address of each named memory cell: `.refxpos` is cell::kRefxpos.
namespace palestra::darwinbots::cell {

// Movement, shooting and clocks.
inline constexpr int kUp = 1, kDn = 2, kSx = 3, kDx = 4, kAimdx = 5, kAimsx = 6, kShoot = 7;
inline constexpr int kShootval = 8, kRobage = 9, kMass = 10, kMaxvel = 11, kTimer = 12, kAim = 18;
inline constexpr int kSetaim = 19;

// Speed, touch, taste and place.
inline constexpr int kBodgain = 194, kBodloss = 195, kVelscalar = 196, kVelsx = 197, kVeldx = 198;
inline constexpr int kVeldn = 199, kVelup = 200, kHit = 201, kShflav = 202, kPain = 203;
inline constexpr int kPleas = 204, kHitup = 205, kHitdn = 206, kHitdx = 207, kHitsx = 208;
inline constexpr int kShang = 209, kShup = 210, kShdn = 211, kShdx = 212, kShsx = 213, kEdge = 214;
inline constexpr int kFixed = 215, kFixpos = 216, kYpos = 217, kDaytime = 218, kXpos = 219;
inline constexpr int kKills = 220, kHitang = 221;

// Reproduction, the body and the DNA.
inline constexpr int kRepro = 300, kMrepro = 301, kSexrepro = 302, kFertilized = 303, kNrg = 310;
inline constexpr int kBody = 311, kFdbody = 312, kStrbody = 313, kSetboy = 314, kRdboy = 315;
inline constexpr int kTie = 330, kStifftie = 331, kMkvirus = 335, kDnalen = 336, kVtimer = 337;
inline constexpr int kVshoot = 338, kGenes = 339, kDelgene = 340, kThisgene = 341, kSun = 400;
inline constexpr int kTotalbots = 401, kTotalmyspecies = 402;

// Ties, and reading the memory of others.
inline constexpr int kTout1 = 410, kTout2 = 411, kTout3 = 412, kTout4 = 413, kTout5 = 414;
inline constexpr int kTout6 = 415, kTout7 = 416, kTout8 = 417, kTout9 = 418, kTout10 = 419;
inline constexpr int kTin1 = 420, kTin2 = 421, kTin3 = 422, kTin4 = 423, kTin5 = 424, kTin6 = 425;
inline constexpr int kTin7 = 426, kTin8 = 427, kTin9 = 428, kTin10 = 429, kTrefbody = 437;
inline constexpr int kTrefxpos = 438, kTrefypos = 439, kTrefvelmysx = 440, kTrefvelmydx = 441;
inline constexpr int kTrefvelmydn = 442, kTrefvelmyup = 443, kTrefvelscalar = 444;
inline constexpr int kTrefvelyoursx = 445, kTrefvelyourdx = 446, kTrefvelyourdn = 447;
inline constexpr int kTrefvelyourup = 448, kTrefshell = 449, kTieang = 450, kTielen = 451;
inline constexpr int kTieloc = 452, kTieval = 453, kTiepres = 454, kTienum = 455, kTrefup = 456;
inline constexpr int kTrefdn = 457, kTrefsx = 458, kTrefdx = 459, kTrefaimdx = 460;
inline constexpr int kTrefaimsx = 461, kTrefshoot = 462, kTrefeye = 463, kTrefnrg = 464;
inline constexpr int kTrefage = 465, kNumties = 466, kDeltie = 467, kFixang = 468, kFixlen = 469;
inline constexpr int kMulti = 470, kReadtie = 471, kMemval = 473, kMemloc = 474, kTmemval = 475;
inline constexpr int kTmemloc = 476, kReffixed = 477, kTreffixed = 478, kTrefaim = 479;
inline constexpr int kTieang1 = 480, kTieang2 = 481, kTieang3 = 482, kTieang4 = 483, kTielen1 = 484;
inline constexpr int kTielen2 = 485, kTielen3 = 486, kTielen4 = 487;

// Eyes.
inline constexpr int kEye1 = 501, kEye2 = 502, kEye3 = 503, kEye4 = 504, kEye5 = 505, kEye6 = 506;
inline constexpr int kEye7 = 507, kEye8 = 508, kEye9 = 509, kEyef = 510, kFocuseye = 511;
inline constexpr int kEye1dir = 521, kEye2dir = 522, kEye3dir = 523, kEye4dir = 524, kEye5dir = 525;
inline constexpr int kEye6dir = 526, kEye7dir = 527, kEye8dir = 528, kEye9dir = 529;
inline constexpr int kEye1width = 531, kEye2width = 532, kEye3width = 533, kEye4width = 534;
inline constexpr int kEye5width = 535, kEye6width = 536, kEye7width = 537, kEye8width = 538;
inline constexpr int kEye9width = 539;

// The bot in view.
inline constexpr int kReftype = 685, kRefmulti = 686, kRefshell = 687, kRefbody = 688;
inline constexpr int kRefxpos = 689, kRefypos = 690, kRefvelscalar = 695, kRefvelsx = 696;
inline constexpr int kRefveldx = 697, kRefveldn = 698, kRefvelup = 699, kRefup = 701, kRefdn = 702;
inline constexpr int kRefsx = 703, kRefdx = 704, kRefaimdx = 705, kRefaimsx = 706, kRefshoot = 707;
inline constexpr int kRefeye = 708, kRefnrg = 709, kRefage = 710, kRefaim = 711, kReftie = 712;
inline constexpr int kRefpoison = 713, kRefvenom = 714, kRefkills = 715;

// The own signature.
inline constexpr int kMyup = 721, kMydn = 722, kMysx = 723, kMydx = 724, kMyaimdx = 725;
inline constexpr int kMyaimsx = 726, kMyshoot = 727, kMyeye = 728, kMyties = 729, kMypoison = 730;
inline constexpr int kMyvenom = 731;

// Messages to onlookers.
inline constexpr int kOut1 = 800, kOut2 = 801, kOut3 = 802, kOut4 = 803, kOut5 = 804, kOut6 = 805;
inline constexpr int kOut7 = 806, kOut8 = 807, kOut9 = 808, kOut10 = 809, kIn1 = 810, kIn2 = 811;
inline constexpr int kIn3 = 812, kIn4 = 813, kIn5 = 814, kIn6 = 815, kIn7 = 816, kIn8 = 817;
inline constexpr int kIn9 = 818, kIn10 = 819;

// Substances, aiming and chloroplasts.
inline constexpr int kMkslime = 820, kSlime = 821, kMkshell = 822, kShell = 823, kStrvenom = 824;
inline constexpr int kVenom = 825, kStrpoison = 826, kPoison = 827, kWaste = 828, kPwaste = 829;
inline constexpr int kSharenrg = 830, kSharewaste = 831, kShareshell = 832, kShareslime = 833;
inline constexpr int kPloc = 834, kVloc = 835, kVenval = 836, kParalyzed = 837, kPoisoned = 838;
inline constexpr int kPval = 839, kBackshot = 900, kAimshoot = 901, kChlr = 920, kMkchlr = 921;
inline constexpr int kRmchlr = 922, kLight = 923, kSharechlr = 924;

}  // namespace palestra::darwinbots::cell

namespace palestra::darwinbots::dna {

// Cells are numbered from 1 to this. A bot's memory is an array of at least one more.
inline constexpr int kCells = 1000;

using CellSet = std::bitset<kCells + 1>;

struct Sysvar {
  std::string_view name;  // without its dot
  int address;
  bool sense;    // the world writes it
  bool command;  // the world obeys it
};

// In order of address; an alias follows the name that it stands for.
std::span<const Sysvar> sysvars();

// The address of a sysvar, named in either case and without its dot; 0 if there is none.
int sysvar_address(std::string_view name);

// The main name of a cell; empty if it has none.
std::string_view sysvar_name(int address);

}  // namespace palestra::darwinbots::dna
