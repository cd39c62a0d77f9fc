#include "cli/output_style.hpp"

#include "core/base/text.hpp"

namespace palestra {

std::vector<Option> markup_options() {
  return {{"markdown", "", "print it as Markdown, ready to paste"},
          {"bbcode", "", "print it as BBCode, ready to paste into a forum"}};
}

Markup markup_of(const Arguments& arguments) {
  Texts given;
  for (const std::string style : {"csv", "json", "markdown", "bbcode"}) {
    if (arguments.has(style)) given.push_back("--" + style);
  }
  if (given.size() > 1) {
    throw InputError({}, join(given, " and ") + " do not go together", "choose one");
  }
  if (arguments.has("markdown")) return Markup::kMarkdown;
  return arguments.has("bbcode") ? Markup::kBbcode : Markup::kPlain;
}

}  // namespace palestra
