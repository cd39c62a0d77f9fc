#include "cli/command.hpp"

#include <fmt/format.h>

#include <boost/program_options.hpp>
#include <charconv>
#include <sstream>

#include "core/base/text.hpp"

namespace palestra {
namespace {

namespace po = boost::program_options;

po::options_description describe_options(const Command& command) {
  po::options_description description("Options", 100);
  for (const Option& option : command.options) {
    if (option.value.empty()) {
      description.add_options()(option.name.c_str(), option.help.c_str());
    } else {
      auto* value = po::value<Texts>()->value_name(option.value);
      description.add_options()(option.name.c_str(), option.several ? value->multitoken() : value,
                                option.help.c_str());
    }
  }
  description.add_options()("help,h", "print this help");
  return description;
}

}  // namespace

const std::string& Arguments::text(const std::string& name) const {
  if (!has(name) || options.at(name).back().empty()) {
    throw InputError({}, "--" + name + " is missing", "--help shows an example");
  }
  return options.at(name).back();
}

std::int64_t parse_integer(const std::string& option, const std::string& digits, std::int64_t low,
                           std::int64_t high) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || *end != '\0' || value < low || value > high) {
    throw InputError({}, "--" + option + " cannot be " + in_quotes(digits),
                     fmt::format("give a whole number from {} to {}", low, high));
  }
  return value;
}

std::optional<Arguments> parse_arguments(const Command& command, const Texts& words) {
  const po::options_description description = describe_options(command);
  const std::string usage = "palestra " + command.name + " " + command.usage;
  Arguments arguments;
  try {
    // An abbreviation that works today could be made ambiguous by a later option.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    for (const po::option& given :
         po::command_line_parser(words).options(description).style(style).run().options) {
      Texts& values =
          given.position_key >= 0 ? arguments.operands : arguments.options[given.string_key];
      values.insert(values.end(), given.value.begin(), given.value.end());
      if (given.value.empty()) values.emplace_back();
    }
  } catch (const po::unknown_option& error) {
    Texts known;
    for (const Option& option : command.options) known.push_back("--" + option.long_name());
    throw InputError({}, "unknown option " + in_quotes(error.get_option_name()),
                     suggest(error.get_option_name(), known, "--help lists the options"));
  } catch (const po::error& error) {
    throw InputError({}, error.what(), "usage: " + usage);
  }

  if (arguments.has("help")) {
    std::ostringstream options;
    options << description;
    fmt::print("palestra {} {}.\n\nUsage: {}\n\n{}\nExample:\n  palestra {} {}\n", command.name,
               command.summary, usage, options.str(), command.name, command.example);
    return std::nullopt;
  }
  for (const Option& option : command.options) {
    if (!option.repeatable && arguments.all(option.long_name()).size() > 1) {
      throw InputError({}, "--" + option.long_name() + " is given twice", "give it once");
    }
  }
  if (arguments.operands.size() < command.fewest_operands) {
    throw InputError({}, "a file is missing from the command", "usage: " + usage);
  }
  if (arguments.operands.size() > command.most_operands) {
    throw InputError({}, in_quotes(arguments.operands.back()) + " is one word too many",
                     "usage: " + usage);
  }
  return arguments;
}

Option set_option() {
  return {"set", "TABLE.KEY=VALUE", "change a setting of the job; may be repeated", true};
}

Texts shorthand_overrides(const Arguments& arguments) {
  Texts overrides;
  const auto pass_on = [&](const std::string& option, const std::string& key) {
    if (arguments.has(option)) overrides.push_back(key + "=" + arguments.text(option));
  };
  pass_on("preset", "world.preset");
  pass_on("format", "tournament.format");
  pass_on("seed", "seed");
  return overrides;
}

Worlds worlds_named(const Worlds& worlds, const Texts& names) {
  Texts known;
  for (const WorldType* type : worlds) known.push_back(type->info().name);
  Worlds named;
  for (const std::string& name : names) {
    const Value choice = Setting::choice("the world", "", known, "").accept(name, {});
    const auto position = std::find(known.begin(), known.end(), std::get<std::string>(choice));
    named.push_back(worlds[position - known.begin()]);
  }
  return names.empty() ? worlds : named;
}

}  // namespace palestra
