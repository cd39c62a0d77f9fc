// The real program with the scripted world in place of the real ones.
#include "cli/program.hpp"
#include "support/scripted_world.hpp"

int main(int argc, char** argv) {
  return palestra::run_program({argv, argv + argc}, {&palestra::scripted::world_type()});
}
