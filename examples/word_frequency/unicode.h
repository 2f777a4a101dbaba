// What the word counter knows of Unicode. The tables, the folding and the checks are utf8proc's.
#pragma once

#include <utf8proc.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace example {

inline constexpr std::uint32_t code_points = 0x110000;

/// One bit for each code point, set for the characters past ASCII that are neither letters nor
/// marks. A kernel cannot call the library, but it can read a copy of this.
inline const std::vector<std::uint32_t>& separator_bits() {
  static const std::vector<std::uint32_t> table = [] {
    std::vector<std::uint32_t> bits(code_points / 32);
    for (std::uint32_t code = 0x80; code < code_points; ++code) {
      const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
      const bool in_words = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
      const bool is_character = category != UTF8PROC_CATEGORY_CS;
      if (is_character && !in_words) bits[code / 32] |= 1U << (code % 32);
    }
    return bits;
  }();
  return table;
}

/// The word with its case folded, in normal form C, or nothing if it is not UTF-8.
inline std::optional<std::string> folded(std::string_view word) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t length = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(word.data()),
      static_cast<utf8proc_ssize_t>(word.size()), &bytes,
      static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (length == UTF8PROC_ERROR_INVALIDUTF8) return std::nullopt;
  if (length < 0) throw std::runtime_error(utf8proc_errmsg(length));
  return std::string(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length));
}

/// The length of the longest start of `text` that is whole UTF-8 characters.
inline std::size_t valid_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t step =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + length),
                         static_cast<utf8proc_ssize_t>(text.size() - length), &code);
    if (step < 0) break;
    length += static_cast<std::size_t>(step);
  }
  return length;
}

}  // namespace example
