// Exact word counts for a UTF-8 text of any length, fed in blocks.
//
// A word is a run of Unicode letters and marks. The policy's processor finds a block's words and
// counts each spelling, in a few passes over the bytes and one `group_reduce` of the words. The
// host then folds each spelling, which merges those that differ in case or in how accents are
// stored.
#pragma once

#include <impel/any_vector.h>
#include <impel/copy.h>
#include <impel/count.h>
#include <impel/find.h>
#include <impel/group.h>
#include <impel/host_vector.h>
#include <impel/iterator/constant_iterator.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/transform.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "unicode.h"

namespace example {

using word_counts = std::unordered_map<std::string, std::uint64_t>;

/// A place in a block, which is therefore shorter than 4 GiB.
using offset = std::uint32_t;

/// Says where a text stops being UTF-8, and how to convert it.
struct not_utf8 : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Gives a text's byte if it belongs to a word, with ASCII in lower case, and otherwise 0.
/// Malformed bytes belong to words, so the host meets them when it folds those.
struct word_byte {
  const char* text;
  std::size_t size;
  const std::uint32_t* separators;

  IMPEL_HOST_DEVICE char operator()(std::size_t at) const {
    if (byte(at) >= 0x80) return is_in_separator(at) ? '\0' : text[at];
    const unsigned lower = byte(at) | 0x20U;
    return static_cast<char>(lower >= 'a' && lower <= 'z' ? lower : 0);
  }

 private:
  IMPEL_HOST_DEVICE unsigned byte(std::size_t at) const {
    return static_cast<unsigned char>(text[at]);
  }

  IMPEL_HOST_DEVICE bool continues(std::size_t at) const { return byte(at) >> 6U == 2; }

  IMPEL_HOST_DEVICE bool is_in_separator(std::size_t at) const {
    std::size_t lead = at;
    while (lead > 0 && at - lead < 3 && continues(lead)) --lead;
    const unsigned length = byte(lead) >= 0xF0 ? 4 : byte(lead) >= 0xE0 ? 3 : 2;
    if (byte(lead) < 0xC0 || lead + length <= at || lead + length > size) return false;

    std::uint32_t code = byte(lead) & (0xFFU >> length);
    for (std::size_t next = lead + 1; next < lead + length; ++next) {
      if (!continues(next)) return false;
      code = code << 6U | (byte(next) & 0x3FU);
    }
    const std::uint32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    return code >= least && code < code_points && (separators[code / 32] >> code % 32 & 1U) != 0;
  }
};

/// UTF-16 can be well-formed UTF-8. Its sign is the NUL of an ASCII character, two bytes from the
/// high byte of the next or the last. NULs that end or pad words do not look so.
struct is_nul_of_utf16 {
  const char* text;
  std::size_t size;

  IMPEL_HOST_DEVICE bool operator()(std::size_t at) const {
    if (text[at] != 0) return false;
    return (at >= 2 && is_high_byte(text[at - 2], text[at - 1])) ||
           (at + 2 < size && is_high_byte(text[at + 2], text[at + 1]));
  }

 private:
  /// The high bytes of the alphabets are control codes, three of which plain text has too.
  IMPEL_HOST_DEVICE static bool is_high_byte(char byte, char between) {
    if (byte == '\t' || byte == '\n' || byte == '\r') return between == ' ';
    return static_cast<unsigned char>(byte) < ' ' && between != 0;
  }
};

// These three read what `word_byte` gave. That begins and ends with 0, so they check no bounds.

struct starts_word {
  const char* letters;
  IMPEL_HOST_DEVICE bool operator()(offset at) const {
    return letters[at] != 0 && letters[at - 1] == 0;
  }
};

/// A word this long could hold up a whole GPU. It equals no other, and the tally adds it up.
inline constexpr offset long_word = 64;

struct hash_word {
  const char* letters;
  /// FNV-1a.
  IMPEL_HOST_DEVICE std::uint64_t operator()(offset start) const {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (offset at = start; letters[at] != 0; ++at) {
      if (at - start + 1 == long_word) return start;
      hash = (hash ^ static_cast<unsigned char>(letters[at])) * 0x100000001b3;
    }
    return hash;
  }
};

struct same_word {
  const char* letters;
  IMPEL_HOST_DEVICE bool operator()(offset a, offset b) const {
    for (offset k = 0; k < long_word && letters[a + k] == letters[b + k]; ++k) {
      if (letters[a + k] == 0) return true;
    }
    return a == b;
  }
};

/// Counts under a policy that is chosen at run time, in that policy's memory.
class word_counter {
 public:
  explicit word_counter(const impel::any_policy& policy)
      : policy_(policy), separators_(policy, separator_bits().begin(), separator_bits().end()) {}

  /// Takes the next piece of the text. Pieces may cut words and characters anywhere.
  /// Throws `not_utf8`, as `finish` does.
  void add(std::string_view block) {
    text_.assign(block.data(), block.data() + block.size());
    refuse_utf16(block);

    // The words at a block's two ends may go on beyond it, so the host pieces those together.
    const word_byte letter = on_host(block);
    std::size_t head = 0;
    while (head < block.size() && letter(head) != 0) ++head;
    unfinished_ += block.substr(0, head);
    if (head == block.size()) return;
    end_word();

    std::size_t tail = block.size();
    while (letter(tail - 1) != 0) --tail;
    count_whole_words(block, static_cast<offset>(head), static_cast<offset>(tail));
    unfinished_ = block.substr(tail);
    line_ += timed([&] { return impel::count(policy_, text_.begin(), text_.end(), '\n'); });
  }

  /// Ends the text and gives its counts.
  word_counts finish() {
    end_word();
    line_ = 1;
    return std::exchange(totals_, {});
  }

  /// The time spent in algorithms, without the copies and the host's tally.
  [[nodiscard]] std::chrono::duration<double> algorithm_time() const { return algorithm_time_; }

 private:
  using place = impel::counting_iterator<offset>;

  static word_byte on_host(std::string_view text) {
    return {text.data(), text.size(), separator_bits().data()};
  }

  template <class Step>
  std::ptrdiff_t timed(Step step) {
    const auto began = std::chrono::steady_clock::now();
    const std::ptrdiff_t result = step();
    algorithm_time_ += std::chrono::steady_clock::now() - began;
    return result;
  }

  /// Names the line of `text[at]`, for a text that begins on `line_`.
  std::string line_of(std::string_view text, std::size_t at) const {
    return "line " + std::to_string(line_ + std::count(text.data(), text.data() + at, '\n'));
  }

  void refuse_utf16(std::string_view block) {
    const is_nul_of_utf16 is_sign{impel::raw_pointer_cast(text_.data()), block.size()};
    const place first(0);
    const place last(static_cast<offset>(block.size()));
    const auto at = static_cast<std::size_t>(
        timed([&] { return impel::find_if(policy_, first, last, is_sign) - first; }));
    if (at == block.size()) return;
    throw not_utf8(line_of(block, at) +
                   " has NUL bytes, as UTF-16 and binary files do. Convert UTF-16 with "
                   "'iconv -f UTF-16 -t UTF-8', or if it has no byte-order mark, with -f UTF-16LE "
                   "or -f UTF-16BE");
  }

  /// Names the first malformed byte of `text` after `from`, which is where a character starts.
  [[noreturn]] void refuse_malformed(std::string_view text, std::size_t from) const {
    const std::size_t at = from + valid_length(text.substr(from));
    char byte[5];
    std::snprintf(byte, sizeof byte, "0x%02X", static_cast<unsigned char>(text[at]));
    throw not_utf8(line_of(text, at) + " has the byte " + byte +
                   " outside any character. Convert the text with 'iconv -f ENCODING -t UTF-8', "
                   "naming the encoding that it was saved in, such as WINDOWS-1252, LATIN1 or "
                   "UTF-16");
  }

  /// Adds `count` to the word at `text[at]` and moves `at` past it. False if it is malformed.
  bool tally(std::string_view text, std::size_t& at, std::uint64_t count) {
    const word_byte letter = on_host(text);
    word_.clear();
    for (; at < text.size() && letter(at) != 0; ++at) word_ += letter(at);
    // ASCII is folded already.
    if (std::any_of(word_.begin(), word_.end(), [](char byte) { return (byte & 0x80) != 0; })) {
      std::optional<std::string> word = folded(word_);
      if (!word) return false;
      word_ = std::move(*word);
    }
    if (!word_.empty()) totals_[word_] += count;
    return true;
  }

  /// A character that a block's end cut may turn out to be a separator, so this can be two words.
  void end_word() {
    for (std::size_t at = 0; at < unfinished_.size(); ++at) {
      if (!tally(unfinished_, at, 1)) refuse_malformed(unfinished_, 0);
    }
    unfinished_.clear();
  }

  /// Fills `group_starts_` and `group_sizes_` with groups of equal spellings, and returns how many.
  std::ptrdiff_t group_words(offset head, offset tail) {
    letters_.resize(text_.size(), impel::no_init);
    impel::transform(policy_, place(0), place(tail), letters_.begin(),
                     word_byte{impel::raw_pointer_cast(text_.data()), text_.size(),
                               impel::raw_pointer_cast(separators_.data())});
    const char* letters = impel::raw_pointer_cast(letters_.data());
    const place first(head + 1);
    const place last(tail);

    const auto words = impel::count_if(policy_, first, last, starts_word{letters});
    for (auto* array : {&starts_, &group_starts_, &group_sizes_}) {
      array->resize(static_cast<std::size_t>(words), impel::no_init);
    }
    impel::copy_if(policy_, first, last, starts_.begin(), starts_word{letters});
    const auto ends = impel::group_reduce(
        policy_, starts_.begin(), starts_.end(), impel::constant_iterator<offset>(1),
        group_starts_.begin(), group_sizes_.begin(), impel::plus<offset>{}, hash_word{letters},
        same_word{letters});
    return ends.first - group_starts_.begin();
  }

  /// Counts the block from `head` to `tail`, a part that begins and ends with a separator.
  void count_whole_words(std::string_view block, offset head, offset tail) {
    const std::ptrdiff_t groups = timed([&] { return group_words(head, tail); });
    const impel::host_vector<offset> starts(group_starts_.begin(), group_starts_.begin() + groups);
    const impel::host_vector<offset> sizes(group_sizes_.begin(), group_sizes_.begin() + groups);
    for (std::size_t group = 0; group < starts.size(); ++group) {
      std::size_t at = starts[group];
      if (!tally(block, at, sizes[group])) refuse_malformed(block, head);
    }
  }

  impel::any_policy policy_;
  impel::any_vector<std::uint32_t> separators_;
  impel::any_vector<char> text_{policy_}, letters_{policy_};
  impel::any_vector<offset> starts_{policy_}, group_starts_{policy_}, group_sizes_{policy_};
  std::string unfinished_, word_;
  std::int64_t line_ = 1;
  word_counts totals_;
  std::chrono::duration<double> algorithm_time_{};
};

/// At most `limit` words, commonest first. Ties go in the order of the words' bytes.
inline std::vector<std::pair<std::string_view, std::uint64_t>> commonest(const word_counts& counts,
                                                                         std::size_t limit) {
  std::vector<std::pair<std::string_view, std::uint64_t>> words(counts.begin(), counts.end());
  const auto before = [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  };
  const auto cut = words.begin() + static_cast<std::ptrdiff_t>(std::min(limit, words.size()));
  std::partial_sort(words.begin(), cut, words.end(), before);
  words.erase(cut, words.end());
  return words;
}

}  // namespace example
