#include "cli/program.hpp"
#include "core/worlds/registry.hpp"

int main(int argc, char** argv) {
  return palestra::run_program({argv, argv + argc}, palestra::built_in_worlds());
}
