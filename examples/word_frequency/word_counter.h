// Exact word counts for a text of any length, fed in blocks.
//
// A word is a run of letters. Bytes past ASCII are letters, and ASCII case is folded. Each block
// costs one pass over its bytes and one radix sort of its words.
#pragma once

#include <impel/any_vector.h>
#include <impel/copy.h>
#include <impel/count.h>
#include <impel/host_vector.h>
#include <impel/iterator/constant_iterator.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/reduce.h>
#include <impel/sort.h>
#include <impel/transform.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace example {

using word_counts = std::unordered_map<std::string, std::uint64_t>;

/// A place in a block, which is therefore shorter than 4 GiB.
using offset = std::uint32_t;

/// The letter in lower case, or 0 for any other byte.
IMPEL_HOST_DEVICE inline unsigned letter(char character) {
  const unsigned byte = static_cast<unsigned char>(character);
  const unsigned lower = byte | 0x20U;
  if (byte >= 0x80) return byte;
  return lower >= 'a' && lower <= 'z' ? lower : 0;
}

// These three read a text that begins and ends with a non-letter, so they check no bounds.

struct starts_word {
  const char* text;
  IMPEL_HOST_DEVICE bool operator()(offset at) const {
    return letter(text[at]) != 0 && letter(text[at - 1]) == 0;
  }
};

struct hash_word {
  const char* text;
  /// FNV-1a of a prefix, so that one huge word does not hold up a whole GPU.
  IMPEL_HOST_DEVICE std::uint32_t operator()(offset start) const {
    std::uint32_t hash = 2166136261U;
    for (offset at = start; at - start < 64 && letter(text[at]) != 0; ++at) {
      hash = (hash ^ letter(text[at])) * 16777619U;
    }
    return hash;
  }
};

struct same_word {
  const char* text;
  IMPEL_HOST_DEVICE bool operator()(offset a, offset b) const {
    for (; letter(text[a]) == letter(text[b]); ++a, ++b) {
      if (letter(text[a]) == 0) return true;
    }
    return false;
  }
};

/// Counts under a policy that is chosen at run time, in that policy's memory.
class word_counter {
 public:
  explicit word_counter(const impel::any_policy& policy) : policy_(policy) {}

  /// Takes the next piece of the text. Pieces may cut words anywhere.
  void add(std::string_view block) {
    // The words at a block's two ends may go on beyond it, so the host pieces those together.
    const std::size_t head = append_word(unfinished_, block);
    if (head == block.size()) return;
    end_word();
    std::size_t tail = block.size();
    while (letter(block[tail - 1]) != 0) --tail;
    count_whole_words(block.substr(head, tail - head));
    append_word(unfinished_, block.substr(tail));
  }

  /// Ends the text and gives its counts.
  word_counts finish() {
    end_word();
    return std::exchange(totals_, {});
  }

  /// The time spent in `group_words`, without the copies and the host's tally.
  [[nodiscard]] std::chrono::duration<double> algorithm_time() const { return algorithm_time_; }

 private:
  /// Appends the folded letters at the start of `text`, and returns how many there are.
  static std::size_t append_word(std::string& word, std::string_view text) {
    std::size_t length = 0;
    for (; length < text.size() && letter(text[length]) != 0; ++length) {
      word += static_cast<char>(letter(text[length]));
    }
    return length;
  }

  void end_word() {
    if (!unfinished_.empty()) ++totals_[std::exchange(unfinished_, {})];
  }

  /// Fills `group_starts_` and `group_sizes_` with groups of equal words, and returns how many.
  ///
  /// The hash only brings equal words together; the letters decide. Words that share a hash may
  /// split each other into several groups, which the tally adds up again.
  std::ptrdiff_t group_words() {
    const char* text = impel::raw_pointer_cast(text_.data());
    const impel::counting_iterator<offset> first(1);
    const impel::counting_iterator<offset> last(static_cast<offset>(text_.size()));

    const auto words = impel::count_if(policy_, first, last, starts_word{text});
    for (auto* array : {&starts_, &hashes_, &group_starts_, &group_sizes_}) {
      array->resize(static_cast<std::size_t>(words));
    }
    impel::copy_if(policy_, first, last, starts_.begin(), starts_word{text});
    impel::transform(policy_, starts_.begin(), starts_.end(), hashes_.begin(), hash_word{text});
    impel::sort_by_key(policy_, hashes_.begin(), hashes_.end(), starts_.begin());
    const auto ends = impel::reduce_by_key(
        policy_, starts_.begin(), starts_.end(), impel::constant_iterator<offset>(1),
        group_starts_.begin(), group_sizes_.begin(), same_word{text});
    return ends.first - group_starts_.begin();
  }

  void count_whole_words(std::string_view text) {
    text_.assign(text.data(), text.data() + text.size());

    const auto began = std::chrono::steady_clock::now();
    const std::ptrdiff_t groups = group_words();
    algorithm_time_ += std::chrono::steady_clock::now() - began;

    const impel::host_vector<offset> starts(group_starts_.begin(), group_starts_.begin() + groups);
    const impel::host_vector<offset> sizes(group_sizes_.begin(), group_sizes_.begin() + groups);
    std::string word;
    for (std::size_t group = 0; group < starts.size(); ++group) {
      word.clear();
      append_word(word, text.substr(starts[group]));
      totals_[word] += sizes[group];
    }
  }

  impel::any_policy policy_;
  impel::any_vector<char> text_{policy_};
  impel::any_vector<offset> starts_{policy_}, hashes_{policy_};
  impel::any_vector<offset> group_starts_{policy_}, group_sizes_{policy_};
  std::string unfinished_;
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
