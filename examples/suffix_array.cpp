// Orders the suffixes of a text by prefix doubling. Each round sorts them by the ranks of their two
// halves, so it doubles the length that is compared.
// Cost: a radix sort in each of at most log2(n) rounds, and about 32 bytes for each letter.
#include <impel/device_vector.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>

#include "check.h"
#include "pipelines/scramble.h"

constexpr int n = 20000;

/// Ranks start at 1, so that the end of the text is less than any letter.
struct ranks_of_halves {
  const int* ranks;
  int half;

  IMPEL_HOST_DEVICE std::int64_t operator()(int start) const {
    return std::int64_t{ranks[start]} << 32 | (start + half < n ? ranks[start + half] : 0);
  }
};

struct starts_run {
  const std::int64_t* keys;

  IMPEL_HOST_DEVICE int operator()(int i) const { return i == 0 || keys[i] != keys[i - 1] ? 1 : 0; }
};

int main() {
  std::string text;
  for (int i = 0; i < n; ++i) text += "acgt"[example::scramble(i % 7000, 1) % 4];

  const auto policy = impel::device;
  const impel::host_vector<unsigned char> letters(text.begin(), text.end());
  impel::device_vector<int> ranks(letters), suffixes(n), new_ranks(n);
  impel::device_vector<std::int64_t> keys(n);
  for (int half = 1; new_ranks.back() < n; half *= 2) {
    impel::transform(policy, impel::iota(n), keys, ranks_of_halves{ranks.data().get(), half});
    impel::sequence(policy, suffixes);
    impel::sort_by_key(policy, keys, suffixes);
    const auto heads = impel::iota(n) | impel::transform(starts_run{keys.data().get()});
    impel::inclusive_scan(policy, heads, new_ranks);
    impel::scatter(policy, new_ranks, suffixes, ranks);
  }

  impel::host_vector<int> expected(n);
  std::iota(expected.begin(), expected.end(), 0);
  const std::string_view all = text;
  std::sort(expected.begin(), expected.end(),
            [&](std::size_t a, std::size_t b) { return all.substr(a) < all.substr(b); });
  example::check(suffixes == expected, "sorting the suffixes as strings gives the same order");
}
