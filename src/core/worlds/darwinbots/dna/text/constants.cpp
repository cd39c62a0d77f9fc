#include "core/worlds/darwinbots/dna/text/constants.hpp"

#include "core/worlds/darwinbots/dna/text/listing.hpp"

namespace palestra::darwinbots::dna {

std::vector<Constant> find_constants(const Source& source) {
  std::vector<Constant> constants;
  const Listing listing = read_listing(source);
  for (const Definition& definition : listing.definitions) {
    const auto offset_of = [&](std::string_view part) {
      return static_cast<std::size_t>(part.data() - source.text.data());
    };
    const std::size_t start =
        source.text.find_first_not_of(" \t", offset_of(definition.name) + definition.name.size());
    const std::size_t end = offset_of(definition.text) + definition.text.size();
    constants.push_back({std::string(definition.name), start, end - start});
  }
  return constants;
}

}  // namespace palestra::darwinbots::dna
