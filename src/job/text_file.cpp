#include "job/text_file.hpp"

#include <magic.h>
#include <unicase.h>
#include <uniconv.h>
#include <unistr.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>
#include <optional>

#include "core/base/text.hpp"

namespace palestra {
namespace {

constexpr char32_t kDosEndOfFile = 0x1A;

const std::uint8_t* units(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

// Takes over a text that libunistring has allocated, which is null if the call failed.
std::optional<std::string> adopt(std::uint8_t* text, std::size_t length) {
  const std::unique_ptr<std::uint8_t, void (*)(void*)> owner(text, std::free);
  if (text == nullptr) return std::nullopt;
  return std::string(text, text + length);
}

// The encoding that libmagic finds, as iconv names it. libmagic goes by marks and by what is valid,
// never by the statistics of a language, so it is right about a name of two letters too.
std::string encoding_of(std::string_view bytes) {
  // It would call a single byte binary, and any text with a control character. That is for
  // decode_text to judge.
  std::string sample = std::string(bytes) + "  ";
  std::replace_if(
      sample.begin(), sample.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  constexpr int kOnlyTheEncoding = MAGIC_MIME_ENCODING | MAGIC_NO_CHECK_SOFT |
                                   (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING);
  const std::unique_ptr<magic_set, void (*)(magic_t)> magic(magic_open(kOnlyTheEncoding),
                                                            magic_close);
  const std::size_t size = sample.size();
  const bool ready = magic && magic_load(magic.get(), "/dev/null") == 0 &&  // no file types
                     magic_setparam(magic.get(), MAGIC_PARAM_ENCODING_MAX, &size) == 0;
  const char* found = ready ? magic_buffer(magic.get(), sample.data(), size) : nullptr;
  if (found == nullptr) throw std::runtime_error("libmagic could not examine a text");
  // Its other answers are ASCII, Latin-1 and "unknown-8bit", all of which Windows-1252 includes.
  const std::string_view name = found;
  return name == "utf-8" || name.starts_with("utf-16") ? found : "windows-1252";
}

bool holds_utf8(std::string_view bytes) {
  ucs4_t c = 0;
  for (; !bytes.empty(); bytes.remove_prefix(1)) {
    if (u8_mbtoucr(&c, units(bytes), bytes.size()) > 1) return true;
  }
  return false;
}

// Gives nothing for bytes that their encoding lacks, and for a mixture of UTF-8 and Windows-1252,
// which would come out garbled.
std::optional<std::string> converted(std::string_view bytes) {
  const std::string encoding = encoding_of(bytes);
  if (encoding == "windows-1252" && holds_utf8(bytes)) return std::nullopt;
  std::size_t length = 0;
  std::uint8_t* text = u8_conv_from_encoding(encoding.c_str(), iconveh_error, bytes.data(),
                                             bytes.size(), nullptr, nullptr, &length);
  return adopt(text, length);
}

[[noreturn]] void refuse_binary(const Location& where) {
  throw InputError(where,
                   "this is binary content, or UTF-16 that is damaged or has no byte-order mark",
                   "save it as plain text, in UTF-8");
}

[[noreturn]] void refuse_encoding(std::string_view bytes, const std::string& file) {
  const std::uint8_t* stray = u8_check(units(bytes), bytes.size());
  if (stray == nullptr || bytes.find('\0') != bytes.npos) refuse_binary({file, 1});
  const auto ends =
      std::max(std::count(units(bytes), stray, '\n'), std::count(units(bytes), stray, '\r'));
  throw InputError({file, static_cast<int>(ends) + 1},
                   "this line is not UTF-8, and the file mixes encodings or is in an unknown one",
                   "save it in UTF-8");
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
  if (auto text = converted(bytes)) return std::move(*text);
  throw InputError({std::string(bytes)}, "this name mixes encodings or is in an unknown one",
                   "write it in UTF-8");
}

std::string composed(std::string_view text) {
  std::size_t length = 0;
  std::uint8_t* normal = u8_normalize(UNINORM_NFC, units(text), text.size(), nullptr, &length);
  if (auto owned = adopt(normal, length)) return std::move(*owned);
  throw std::bad_alloc();
}

std::string kind_of_content(std::string_view bytes) {
  const std::unique_ptr<magic_set, void (*)(magic_t)> magic(magic_open(MAGIC_NONE), magic_close);
  const bool ready = magic && magic_load(magic.get(), nullptr) == 0;
  const char* found = ready ? magic_buffer(magic.get(), bytes.data(), bytes.size()) : nullptr;
  const std::string kind = found == nullptr ? "" : std::string(found, std::strcspn(found, ","));
  const bool says_nothing = kind == "data" || kind == "empty" || kind.ends_with(" text");
  return says_nothing ? "" : kind;
}

std::string folded_case(std::string_view text) {
  std::size_t length = 0;
  std::uint8_t* folded =
      u8_casefold(units(text), text.size(), nullptr, UNINORM_NFC, nullptr, &length);
  if (auto owned = adopt(folded, length)) return std::move(*owned);
  throw std::bad_alloc();
}

std::string decode_text(std::string_view bytes, const std::string& file) {
  const std::optional<std::string> utf8 = converted(bytes);
  if (!utf8) refuse_encoding(bytes, file);
  std::string text;
  std::size_t controls = 0;
  int line = 1;
  ucs4_t c = 0;
  for (std::string_view rest = *utf8; !rest.empty();) {
    const ucs4_t last = c;
    const std::string_view character = rest.substr(0, u8_mbtouc(&c, units(rest), rest.size()));
    rest.remove_prefix(character.size());
    if (c == 0) {
      if (rest.find_first_not_of('\0') != rest.npos || text.empty()) refuse_binary({file, line});
      break;
    }
    if (c == '\r' || c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029) {
      if (c != '\n' || last != '\r') {
        text += '\n';
        ++line;
      }
    } else if (is_odd_space(c)) {
      text += ' ';
    } else if (!is_invisible(c)) {
      text += character;
      controls += c < ' ' && c != '\t' && c != kDosEndOfFile;
    }
  }
  if (controls > 1 && controls * 50 > text.size()) refuse_binary({file, 1});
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
  try {
    return {path, decode_text(bytes, path)};
  } catch (const InputError&) {
    const std::string kind = kind_of_content(bytes);
    if (kind.empty()) throw;
    throw InputError({path, 1}, "this is binary content (" + kind + "), not a job or a species",
                     "give a file of plain text");
  }
}

}  // namespace palestra
