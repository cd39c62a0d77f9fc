#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace palestra {

// With A to Z in lower case; other bytes are kept.
std::string lower_case(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

// The items between commas, without the spaces around them and without empty ones.
std::vector<std::string> comma_list(std::string_view text);

// The user's text in single quotes for a message: cut short if long, control bytes made harmless.
std::string in_quotes(std::string_view text);

// "1 round", "2 rounds"
std::string counted(std::int64_t count, const std::string& thing, const std::string& things = "");

// The shortest decimal text that reads back as the same number.
std::string number_text(double value);

// A signature or a digest as people see it: 16 hexadecimal digits.
std::string hex_text(std::uint64_t value);

// The known name that `name` is most likely a slip for, or "" if none is close.
std::string nearest_name(std::string_view name, const std::vector<std::string>& known);

// A remedy: "did you mean 'x'?" if a known name is close, else `otherwise`.
std::string suggest(std::string_view name, const std::vector<std::string>& known,
                    const std::string& otherwise);

}  // namespace palestra
