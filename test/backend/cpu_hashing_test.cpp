// build: cpu costly alone
// Grouping and joining on CPU threads, at lengths that outgrow one table and with hostile keys.
#include <mutex>
#include <set>
#include <string_view>

namespace cpu_hashing_test {

std::set<std::string_view> taken;
std::mutex taken_mutex;

void note(const char* path) {
  const std::lock_guard lock(taken_mutex);
  taken.insert(path);
}

}  // namespace cpu_hashing_test

#define IMPEL_NOTE_PATH(name) cpu_hashing_test::note(name)

#include <impel/group.h>
#include <impel/join.h>
#include <impel/workspace.h>

#include <atomic>
#include <cmath>
#include <numeric>
#include <string>
#include <unordered_map>

#include "threaded.h"

namespace cpu_hashing_test {

namespace serial = impel::detail::serial;
using threads_test::threaded;
using word = std::uint64_t;
using words = std::vector<word>;
using policy = decltype(threaded());

/// More rows than several tables hold.
constexpr std::size_t many = 180000;

bool took(std::string_view path) { return taken.count(path) == 1; }

policy deterministic(int threads) {
  policy made = threaded(threads);
  made.settings.is_deterministic = true;
  return made;
}

words drawn_from(std::int64_t choices, std::size_t n = many, word seed = 1) {
  words keys = test::random_values<word>(n, 0, choices - 1, seed);
  for (word& key : keys) key = impel::detail::mix_bits(key);
  return keys;
}

/// A few keys are very frequent, and most are rare.
words skewed(std::size_t n = many) {
  words keys = test::random_values<word>(n);
  for (word& key : keys) key = key >> 44 >> key % 20;
  return keys;
}

/// Distinct keys whose products with an odd `multiplier` are 0, 1, 2 and so on.
words colliding_under(word multiplier, std::size_t n) {
  word inverse = multiplier;
  for (int step = 0; step < 5; ++step) inverse *= 2 - multiplier * inverse;
  words keys(n);
  for (std::size_t i = 0; i < n; ++i) keys[i] = inverse * i;
  return keys;
}

words in_one_partition(std::size_t n = many) {
  return colliding_under(serial::partition_rule{1}.multiplier(), n);
}

template <class Key, class T, class... Rest>
std::vector<std::pair<Key, T>> groups_of(const policy& on, const std::vector<Key>& keys,
                                         const std::vector<T>& values, Rest... rest) {
  std::vector<Key> keys_out = keys;
  std::vector<T> folds = values;
  const auto ends = impel::group_reduce(on, keys.begin(), keys.end(), values.begin(),
                                        keys_out.begin(), folds.begin(), rest...);
  std::vector<std::pair<Key, T>> rows;
  for (auto key = keys_out.begin(); key != ends.first; ++key)
    rows.emplace_back(*key, folds[rows.size()]);
  return rows;
}

template <class Key, class T>
bool are_sums(const std::vector<std::pair<Key, T>>& rows, const std::vector<Key>& keys,
              const std::vector<T>& values) {
  std::unordered_map<Key, T> sums(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) sums[keys[i]] += values[i];
  for (const auto& [key, sum] : rows) {
    const auto expected = sums.extract(key);
    if (!expected || expected.mapped() != sum) return false;
  }
  return sums.empty();
}

/// Rows with such values do not fit vector registers, and so go to hash tables.
using narrow = std::uint16_t;

/// Forgets the paths of earlier calls.
template <class T>
void check_groups(const policy& on, const words& keys) {
  taken.clear();
  const auto values = test::random_values<T>(keys.size(), 2);
  const auto rows = groups_of(on, keys, values);
  EXPECT_TRUE(are_sums(rows, keys, values));
  if (std::is_same_v<T, narrow>) return;
  words found(keys.size());
  found.erase(impel::distinct(on, keys.begin(), keys.end(), found.begin()), found.end());
  words expected;
  for (const auto& row : rows) expected.push_back(row.first);
  std::sort(found.begin(), found.end());
  std::sort(expected.begin(), expected.end());
  EXPECT_TRUE(test::same(found, expected));
}

TEST(CpuHashing, TablesGroupAnyNumberOfKeys) {
  for (const int threads : {1, 3}) {
    for (const std::int64_t choices : {2, 3000, 70000, 1 << 30}) {
      check_groups<narrow>(threaded(threads), drawn_from(choices));
      EXPECT_TRUE(took("hash partitions"));
      EXPECT_FALSE(took("new partition rule"));
    }
    check_groups<narrow>(threaded(threads), skewed());
    check_groups<narrow>(threaded(threads), drawn_from(5000, 9000));
    EXPECT_FALSE(took("hash partitions"));
  }
  for (const std::size_t n : {2, 3, 17, 1000})
    check_groups<narrow>(threaded(4, 1), drawn_from(300, n));
  check_groups<narrow>(threaded(4, 100000), drawn_from(1 << 30));
}

TEST(CpuHashing, ACacheThinsOutNumbersWhileThatPays) {
  if (!impel::detail::simd::is_enabled) GTEST_SKIP() << "this build has no vector sorts";
  constexpr std::size_t n = 60000;
  for (const int threads : {1, 3}) {
    for (const words& keys : {drawn_from(2, n), drawn_from(1500, n), skewed(n)}) {
      check_groups<word>(threaded(threads), keys);
      EXPECT_TRUE(took("key cache") && !took("uncached rows"));
    }
    words keys = drawn_from(1 << 30, n);
    check_groups<word>(threaded(threads), keys);
    EXPECT_TRUE(threads == 1 ? took("uncached rows")
                             : took("folded buckets") && !took("key cache"));
    // Only the first stripe leaves a gap, and then only the last.
    std::fill_n(keys.begin(), n / 4, 0);
    for (int turn = 0; turn < 2; ++turn, std::reverse(keys.begin(), keys.end()))
      check_groups<word>(threaded(threads), keys);
  }
  for (const std::size_t few : {2, 3, 17, 1000})
    check_groups<word>(threaded(4, 1), drawn_from(300, few));
}

TEST(CpuHashing, NumbersThatMisleadTheSampleAreSortedInACopy) {
  words keys = drawn_from(1 << 30);
  std::fill(keys.begin() + 9000, keys.end() - 9000, 7);
  const words before = keys;
  check_groups<word>(threaded(3), keys);
  EXPECT_FALSE(took("folded buckets") || took("key cache"));
  EXPECT_TRUE(keys == before);
}

TEST(CpuHashing, ZerosOfBothSignsAreOneKeyAndSoAreAllNans) {
  const float choices[] = {0.0F, -0.0F, std::nanf("1"), -std::nanf("2"), 1.0F};
  std::vector<float> keys;
  for (const auto k : test::random_values<std::size_t>(20000, 0, 4)) keys.push_back(choices[k]);
  float found[5];
  EXPECT_EQ(impel::distinct(threaded(), keys.begin(), keys.end(), found) - found, 3);
}

TEST(CpuHashing, SortedKeysNeedNoTable) {
  words keys = test::random_runs<word>(40000, 3);
  for (int turn = 0; turn < 2; ++turn, std::reverse(keys.begin(), keys.end())) {
    check_groups<narrow>(threaded(), keys);
    EXPECT_TRUE(took("sorted groups") && !took("hash partitions"));
  }
  keys[keys.size() - 2] = keys[0];
  check_groups<narrow>(threaded(), keys);
  EXPECT_FALSE(took("sorted groups"));
}

TEST(CpuHashing, CollidingKeysGetAnotherHash) {
  check_groups<narrow>(threaded(1), colliding_under(serial::slot_map{}.multiplier, 9000));
  EXPECT_TRUE(took("new multiplier"));
  for (const int threads : {1, 3}) {
    check_groups<narrow>(threaded(threads), in_one_partition());
    EXPECT_TRUE(took("new partition rule"));
  }
}

TEST(CpuHashing, AKeyThatHidesFromTheSampleIsStillFoldedEarly) {
  words keys = drawn_from(1 << 30);
  std::fill(keys.begin() + 10000, keys.begin() + 40000, 7);
  check_groups<narrow>(threaded(3), keys);
  EXPECT_TRUE(took("hidden frequent key") && !took("new partition rule"));
}

template <class T>
void expect_the_same_bits(const words& keys) {
  auto values = test::random_values<T>(keys.size());
  for (T& value : values) value /= 3;
  const auto rows = groups_of(deterministic(1), keys, values);
  EXPECT_TRUE(groups_of(deterministic(4), keys, values) == rows);
  const auto in_any_order = [&] {
    auto found = groups_of(threaded(3), keys, values);
    std::sort(found.begin(), found.end());
    return found;
  };
  EXPECT_TRUE(in_any_order() == in_any_order());
  // One thread folds from the left.
  EXPECT_TRUE(are_sums(groups_of(threaded(1), keys, values), keys, values));
}

TEST(CpuHashing, OrderAndBitsAreTheSameOnAnyNumberOfThreads) {
  for (const words& keys : {drawn_from(9000, many / 2), skewed()}) {
    expect_the_same_bits<double>(keys);
    expect_the_same_bits<long double>(keys);
  }
  expect_the_same_bits<long double>(in_one_partition());
}

/// Throws once it has been asked so many times.
struct fuse {
  static inline std::atomic<long> left{-1};

  static void burn() {
    if (left.fetch_sub(1) == 0) throw std::runtime_error("fuse");
  }
};

/// A sum that counts its objects, and whose copies and moves may throw.
struct owner {
  static inline std::atomic<long> alive{0};
  word sum;

  explicit owner(word start = 0) : sum(start) { ++alive; }
  owner(const owner& other) : sum(other.sum) {
    fuse::burn();
    ++alive;
  }
  owner& operator=(const owner& other) = default;
  ~owner() { --alive; }

  void operator+=(const owner& other) { sum += other.sum; }
  bool operator!=(const owner& other) const { return sum != other.sum; }
};

struct add_owners {
  owner operator()(const owner& a, const owner& b) const {
    fuse::burn();
    return owner(a.sum + b.sum);
  }
};

using texts = std::vector<std::string>;

/// Of every length up to 40.
texts as_texts(const words& keys) {
  texts made;
  for (const word key : keys)
    made.push_back(std::string(key % 21, '-') + std::to_string(key).substr(0, key / 21 % 21));
  return made;
}

/// Hashes only the first `letters`.
struct hash_front {
  std::size_t letters;

  std::size_t operator()(const std::string& text) const {
    fuse::burn();
    return std::hash<std::string_view>{}(std::string_view(text).substr(0, letters));
  }
};

TEST(CpuHashing, GroupsStringsUnderAnyHash) {
  const texts keys = as_texts(drawn_from(30000, 60000));
  const words numbers = test::random_values<word>(keys.size());
  const std::vector<owner> values(numbers.begin(), numbers.end());
  for (const int threads : {1, 3}) {
    EXPECT_TRUE(are_sums(groups_of(threaded(threads), keys, numbers), keys, numbers));
    // The usual equality lets the table hash the strings itself, or this would take minutes.
    for (const std::size_t letters : {0, 100}) {
      EXPECT_TRUE(
          are_sums(groups_of(threaded(threads), keys, values, add_owners{}, hash_front{letters}),
                   keys, values));
    }
  }
}

TEST(CpuHashing, AnExceptionAtAnyStageLeavesNoObject) {
  const texts keys = as_texts(drawn_from(2000, 4000));
  const std::vector<owner> values(keys.size());
  texts keys_out(keys.size());
  std::vector<owner> sums(keys.size());
  const long alive = owner::alive;
  for (const policy& on : {threaded(1), threaded(3, 100)}) {
    int failures = 0;
    for (bool has_failed = true; has_failed; failures += has_failed ? 1 : 0) {
      fuse::left = 701 * failures;
      try {
        impel::group_reduce(on, keys.cbegin(), keys.cend(), values.cbegin(), keys_out.begin(),
                            sums.begin(), add_owners{}, hash_front{100});
        has_failed = false;
      } catch (const std::runtime_error&) {
      }
      EXPECT_EQ(has_failed, fuse::left.exchange(-1) < 0);
      ASSERT_EQ(owner::alive, alive);
    }
    EXPECT_GT(failures, 10);
  }
}

TEST(CpuHashing, KeysThatEqualNothingAreNotComparedWithEachOther) {
  std::vector<double> keys(many, std::nan(""));
  std::fill_n(keys.begin(), 100, 1.0);
  std::vector<double> found(many);
  for (const int threads : {1, 3}) {
    std::atomic<std::size_t> comparisons{0};
    const auto end = impel::distinct(threaded(threads), keys.begin(), keys.end(), found.begin(),
                                     impel::hash<double>{}, [&](double a, double b) {
                                       ++comparisons;
                                       return a == b;
                                     });
    EXPECT_EQ(end - found.begin(), static_cast<std::ptrdiff_t>(many - 99));
    EXPECT_LT(comparisons, 30 * many);
  }
}

TEST(CpuHashing, ScattersToFewPlacesAndToMany) {
  const words values = test::random_values<word>(many);
  for (const words& map : {test::random_values<word>(many, 0, 5),
                           test::random_values<word>(many, 0, 999999), skewed()}) {
    words expected(1 << 20, 3);
    words out = expected;
    for (std::size_t i = 0; i < many; ++i) expected[map[i]] += values[i];
    taken.clear();
    impel::scatter_reduce(threaded(3), values.begin(), values.end(), map.begin(), out.begin());
    EXPECT_TRUE(took("hash partitions"));
    EXPECT_TRUE(test::same(out, expected));
  }
}

using row_pairs = std::vector<std::pair<int, int>>;

template <class Key>
row_pairs pairs_of(const policy& on, const std::vector<Key>& left, const std::vector<Key>& right) {
  const auto size = static_cast<std::size_t>(
      impel::join_count(on, left.begin(), left.end(), right.begin(), right.end()));
  std::vector<int> lefts(size);
  std::vector<int> rights(size);
  const auto ends = impel::join(on, left.begin(), left.end(), right.begin(), right.end(),
                                lefts.begin(), rights.begin());
  EXPECT_TRUE(ends.first == lefts.end());
  row_pairs pairs;
  for (std::size_t k = 0; k < size; ++k) pairs.emplace_back(lefts[k], rights[k]);
  return pairs;
}

/// Forgets the paths of earlier calls.
template <class Key>
void check_joins(const policy& on, const std::vector<Key>& left, const std::vector<Key>& right) {
  taken.clear();
  std::unordered_map<Key, std::vector<int>> rows(right.size());
  for (std::size_t j = 0; j < right.size(); ++j) rows[right[j]].push_back(static_cast<int>(j));
  row_pairs expected;
  std::vector<int> matched;
  std::vector<int> unmatched;
  for (std::size_t i = 0; i < left.size(); ++i) {
    const auto found = rows.find(left[i]);
    (found != rows.end() ? matched : unmatched).push_back(static_cast<int>(i));
    if (found == rows.end()) continue;
    for (const int j : found->second) expected.emplace_back(static_cast<int>(i), j);
  }
  row_pairs pairs = pairs_of(on, left, right);
  std::sort(pairs.begin(), pairs.end());
  EXPECT_TRUE(pairs == expected);
  std::vector<int> out(left.size());
  auto end =
      impel::semi_join(on, left.begin(), left.end(), right.begin(), right.end(), out.begin());
  EXPECT_TRUE(test::same(std::vector<int>(out.begin(), end), matched));
  end = impel::anti_join(on, left.begin(), left.end(), right.begin(), right.end(), out.begin());
  EXPECT_TRUE(test::same(std::vector<int>(out.begin(), end), unmatched));
}

TEST(CpuHashing, JoinsSidesOfAnyLengths) {
  const words few = drawn_from(90000, 3000, 2);
  const words some = drawn_from(90000, 60000, 3);
  const words most = drawn_from(120000);
  for (const int threads : {1, 3}) {
    check_joins(threaded(threads), most, few);
    EXPECT_TRUE(took("repeated join keys") && !took("hash partitions"));
    check_joins(threaded(threads), few, most);
    EXPECT_TRUE(took("marked tables"));
    check_joins(threaded(threads), most, some);
    EXPECT_TRUE(took("passing tables") && !took("marked tables"));
    check_joins(threaded(threads), some, most);
    EXPECT_TRUE(took("hash partitions") && took("marked tables"));
    check_joins(threaded(threads), most, words{});
  }
  check_joins(threaded(3), as_texts(drawn_from(1 << 20, 20000)), texts{"", "--", "-"});
  texts names;
  for (const word key : drawn_from(30000, 40000)) names.push_back(std::to_string(key));
  check_joins(threaded(4), names, texts(names.begin() + 5000, names.end()));
  EXPECT_TRUE(took("hash partitions"));
}

TEST(CpuHashing, JoinsCrowdedPartitions) {
  check_joins(threaded(3), in_one_partition(), in_one_partition(60000));
  EXPECT_TRUE(took("new partition rule"));
  words each_once(60000);
  std::iota(each_once.begin(), each_once.end(), word{0});
  check_joins(threaded(3), skewed(), each_once);
  check_joins(threaded(3), each_once, skewed(50000));
}

TEST(CpuHashing, ThreadsShareThePairsOfAFewRows) {
  const words left = drawn_from(3, 700);
  const words right = drawn_from(4, 1500, 2);
  check_joins(threaded(3), left, right);
  EXPECT_TRUE(took("shared pairs"));
  EXPECT_TRUE(pairs_of(deterministic(1), left, right) == pairs_of(deterministic(4), left, right));
  const words keys = drawn_from(100000);
  const words front(keys.begin(), keys.begin() + 60000);
  EXPECT_TRUE(pairs_of(deterministic(1), keys, front) == pairs_of(deterministic(4), keys, front));
}

// The example's pool takes no workspace.
#if IMPEL_DEVICE_SYSTEM != IMPEL_DEVICE_SYSTEM_CPP
TEST(CpuHashing, AWorkspaceServesAnyKeysAndShorterRanges) {
  words out(many);
  words sums(many);
  const std::vector<narrow> few(many);
  std::vector<narrow> small_sums(many);
  std::vector<int> rows(many);
  for (const policy& plain : {threaded(1), threaded(3), deterministic(2)}) {
    for (int which = 0; which < 5; ++which) {
      const auto call = [&](const auto& on, const words& keys, std::ptrdiff_t n, std::ptrdiff_t m) {
        const auto first = keys.begin();
        if (which == 0) impel::group_reduce(on, first, first + n, first, out.begin(), sums.begin());
        if (which == 4)
          impel::group_reduce(on, first, first + n, few.begin(), out.begin(), small_sums.begin());
        if (which == 1) impel::join_count(on, first, first + n, first, first + m);
        if (which == 2) impel::semi_join(on, first, first + n, first, first + m, rows.begin());
        if (which == 3) impel::anti_join(on, first, first + m, first, first + n, rows.begin());
      };
      const words hostile = in_one_partition();
      const std::size_t bytes =
          impel::workspace_size(plain, [&](const auto& on) { call(on, hostile, many, many / 3); });
      EXPECT_LT(bytes, 120 * many);
      impel::workspace space(plain, bytes);
      for (const words& keys : {hostile, skewed()}) {
        for (const std::ptrdiff_t n : {many, many / 4, std::size_t{8000}})
          EXPECT_NO_THROW(call(plain(space), keys, n, std::min<std::ptrdiff_t>(n, many / 3)));
      }
    }
  }
}
#endif

}  // namespace cpu_hashing_test
