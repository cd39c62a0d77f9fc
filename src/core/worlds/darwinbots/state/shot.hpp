#pragma once

#include "core/worlds/darwinbots/state/bot.hpp"

namespace palestra::darwinbots {

// A positive type is a memory shot, and is the address that it writes.
enum ShotType : Cell {
  kTakeEnergy = -1,
  kEnergyShot = -2,
  kVenomShot = -3,
  kWasteShot = -4,
  kPoisonShot = -5,
  kTakeBody = -6,
  kVirusShot = -7,
  kSpermShot = -8,
};

// A shot leaves at this speed, and carries this much charge for each cycle of its range.
inline constexpr float kShotSpeed = 40;

struct Shot {
  Vec position, previous, velocity;
  float charge = 0;
  float range = 0, age = 0;  // in cycles
  Cell type = 0;
  Cell value = 0;                     // its strength, the number to write, or a virus's gene
  Cell target = 0, target_value = 0;  // the cell that venom or poison writes, and what
  int lineage = 0;
  BotRef owner;
  dna::CompiledGenomePtr dna;  // a sperm's DNA, or the DNA that holds a virus's gene

  // All but the DNA.
  static void fields(auto& self, auto& code) {
    code(self.position, self.previous, self.velocity, self.charge, self.range, self.age, self.type,
         self.value, self.target, self.target_value, self.lineage, self.owner);
  }
};

}  // namespace palestra::darwinbots
