#include "job/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/base/text.hpp"

namespace palestra {
namespace {

constexpr char32_t kReplacement = 0xFFFD, kDosEndOfFile = 0x1A;

void append_utf8(std::string& text, char32_t c) {
  const int extra = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  constexpr unsigned kLeads[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeads[extra] | c >> 6 * extra);
  for (int i = extra; i-- > 0;) text += static_cast<char>(0x80 | (c >> 6 * i & 0x3F));
}

// Takes one character off the front: UTF-8 if it is valid as that, else Windows-1252.
char32_t take_narrow(std::string_view& bytes) {
  constexpr std::u16string_view kWindows =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(bytes.front());
  const std::size_t extra = lead < 0xC0 || lead > 0xF4 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  char32_t c = lead & (0x3F >> extra);
  bool valid = extra > 0 && extra < bytes.size();
  for (std::size_t i = 1; valid && i <= extra; ++i) {
    valid = (bytes[i] & 0xC0) == 0x80;
    c = c << 6 | (bytes[i] & 0x3F);
  }
  valid = valid && c >= kSmallest[extra] && c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF);
  bytes.remove_prefix(valid ? extra + 1 : 1);
  if (valid) return c;
  return lead >= 0x80 && lead < 0xA0 ? kWindows[lead - 0x80] : lead;
}

char32_t take_wide(std::string_view& bytes, bool big_endian) {
  const auto unit = [&]() -> char32_t {
    if (bytes.size() < 2) return 0;
    const auto first = static_cast<unsigned char>(bytes[0]);
    const auto second = static_cast<unsigned char>(bytes[1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  const char32_t high = unit();
  bytes.remove_prefix(std::min<std::size_t>(2, bytes.size()));
  if (high < 0xD800 || high > 0xDFFF) return high;
  const char32_t low = unit();
  if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return kReplacement;
  bytes.remove_prefix(2);
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

// Without a mark, UTF-16 shows as a zero in every other byte.
bool mostly_zero(std::string_view bytes, std::size_t parity) {
  std::size_t zeros[2] = {};
  for (std::size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == 0;
  return zeros[parity] * 3 > bytes.size() && zeros[1 - parity] * 20 < bytes.size();
}

bool is_odd_space(char32_t c) {
  return c == '\v' || c == '\f' || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) ||
         c == 0x202F || c == 0x205F || c == 0x3000;
}

bool is_invisible(char32_t c) {
  return c == 0xAD || (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) || c == 0x2060 ||
         c == 0xFEFF;
}

}  // namespace

std::string as_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) append_utf8(text, take_narrow(bytes));
  return text;
}

std::string decode_text(std::string_view bytes, const std::string& file) {
  const bool big_endian = bytes.starts_with("\xFE\xFF") || mostly_zero(bytes, 0);
  const bool wide = big_endian || bytes.starts_with("\xFF\xFE") || mostly_zero(bytes, 1);
  std::string text;
  std::size_t controls = 0;
  int line = 1;
  const auto refuse = [&] {
    throw InputError({file, line}, "this is binary content, not text",
                     "save it as plain text, in UTF-8");
  };
  for (char32_t last = 0; !bytes.empty();) {
    const char32_t c = wide ? take_wide(bytes, big_endian) : take_narrow(bytes);
    if (c == 0) {
      if (bytes.find_first_not_of('\0') != bytes.npos || text.empty()) refuse();
      break;
    }
    if (c == '\r' || c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029) {
      if (c != '\n' || last != '\r') {
        text += '\n';
        ++line;
      }
    } else if (!is_invisible(c)) {
      append_utf8(text, is_odd_space(c) ? ' ' : c);
      controls += c < ' ' && c != '\t' && c != kDosEndOfFile && !is_odd_space(c);
    }
    last = c;
  }
  line = 1;
  if (controls > 1 && controls * 50 > text.size()) refuse();
  return text.substr(0, text.find(static_cast<char>(kDosEndOfFile)));
}

Source read_source(const std::string& path, const Location& named_at) {
  const Location where = named_at.file.empty() ? Location{path} : named_at;
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  char block[1 << 16];
  while (file.read(block, sizeof block) || file.gcount() > 0) {
    bytes.append(block, static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > kLargestFile) {
      throw InputError({path}, "the file is too large",
                       "the limit is " + std::to_string(kLargestFile >> 20) + " MB");
    }
  }
  if (!file.eof()) {
    throw InputError(where, "cannot read " + in_quotes(path) + " (" + std::strerror(errno) + ")",
                     "check the path and its permissions");
  }
  if (bytes.starts_with("{\\rtf")) {
    throw InputError({path, 1}, "this is a rich-text document", "save it as plain text");
  }
  return {path, decode_text(bytes, path)};
}

}  // namespace palestra
