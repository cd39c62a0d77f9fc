#pragma once

#include "import/importer.hpp"

// Imports of the binary files, which hold living bots with their DNA.
namespace palestra::darwinbots::files {

// Writes every design, and two jobs: job.toml starts the saved world afresh from the commonest
// designs, and population.toml seeds each design as often as it lived.
void import_sim(Importer& importer);

// Writes the organism's designs, and a job that seeds each as often as it occurs.
void import_dbo(Importer& importer);

}  // namespace palestra::darwinbots::files
