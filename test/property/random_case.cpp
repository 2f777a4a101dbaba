#include "random_case.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <numeric>
#include <sstream>
#include <tuple>

#include "expected.h"
#include "machine.h"
#include "support/data.h"

namespace property {
namespace {

using test::random_bits;

const char* const range_names[] = {"keys", "values", "keys2", "values2", "out", "out2"};

template <class T, std::size_t Count>
T one_of(random_bits& bits, const T (&choices)[Count]) {
  return choices[bits.below(Count)];
}

/// From 1 to `most`, with each order of magnitude as likely as any other.
std::size_t any_scale(random_bits& bits, std::size_t most) {
  const auto doublings = static_cast<std::size_t>(64 - __builtin_clzll(most));
  return 1 + bits.below(std::max<std::size_t>(1, most >> bits.below(doublings)));
}

/// Tiles, blocks and thresholds are multiples of a power of two, so half of all lengths are within
/// one item of such a multiple.
std::ptrdiff_t draw_length(random_bits& bits, std::size_t longest) {
  std::size_t n = longest - bits.below(longest * 3 / 4 + 1);
  if (bits.below(8) == 0) n = any_scale(bits, longest + 1) - 1;
  const std::size_t unit = std::size_t{32} << bits.below(16);
  const std::size_t boundary = n >= unit ? n / unit * unit : n / 256 * 256;
  if (boundary > 0 && bits.below(2) == 0) n = boundary - 1 + bits.below(3);
  return static_cast<std::ptrdiff_t>(n);
}

/// Lets the longer cases of a call that narrows its range down get past the length where it starts.
std::size_t longest_for(const subject& row, std::size_t longest) {
  if (!has_trait(row, narrows)) return longest;
  if (machine::is_emulated())
    return longest < 12000 ? longest : std::max<std::size_t>(longest, 70000);
  return longest < 1000 ? longest : std::max<std::size_t>(longest, 12000);
}

/// Lengths of every scale, or up to a limit, or just that limit; with few or many empty segments.
std::vector<int> draw_offsets(random_bits& bits, std::size_t n) {
  const auto margin = [&] { return bits.below(3) == 0 ? any_scale(bits, n / 2 + 1) - 1 : 0; };
  const std::size_t shape = bits.below(3);
  const auto limit = static_cast<std::size_t>(1 + draw_length(bits, any_scale(bits, 2 * n + 1)));
  const std::size_t most_empty = bits.below(3) == 0 ? any_scale(bits, 2 * limit) : 1;
  const std::size_t end = n - margin();
  std::vector<int> offsets;
  for (std::size_t next = margin(); next < end;) {
    offsets.insert(offsets.end(), 1 + bits.below(most_empty), static_cast<int>(next));
    next += shape == 0 ? any_scale(bits, n) : shape == 1 ? bits.below(limit + 1) : limit;
  }
  offsets.insert(offsets.end(), 1 + bits.below(most_empty), static_cast<int>(end));
  return offsets;
}

/// Often near either end, where the calls take other paths.
std::ptrdiff_t draw_middle(random_bits& bits, std::size_t n) {
  const std::size_t near_start = any_scale(bits, n + 2) - 1;
  return static_cast<std::ptrdiff_t>(
      one_of(bits, {near_start, near_start, near_start, bits.below(n + 1), n + 1 - near_start}));
}

/// The lengths that only some calls have.
void draw_shape(const subject& row, random_bits& bits, std::size_t longest, arguments& given) {
  const auto n = static_cast<std::size_t>(given.n);
  if (row.mentions("keys2")) given.m = draw_length(bits, longest);
  if (row.mentions("k") || row.mentions("middle")) given.k = draw_middle(bits, n);
  if (row.mentions("offsets")) {
    given.offsets = draw_offsets(bits, n);
    given.m = static_cast<std::ptrdiff_t>(given.offsets.size()) - 1;
  }
  if (row.mentions("counts")) {
    const std::size_t most = any_scale(bits, std::min<std::size_t>(16 * longest, 600000));
    given.bins =
        row.mentions("keys2") ? std::max<std::ptrdiff_t>(given.m - 1, 0) : draw_length(bits, most);
  }
}

enum class spread { uniform, few, constant, some_bits, near_zero, skewed, one_outlier, count };
enum class layout { shuffled, runs, rising, falling, nearly_rising, count };

const char* const spread_names[] = {"uniform",   "few distinct", "constant",       "some bits of",
                                    "near zero", "skewed",       "mostly the same"};
const char* const layout_names[] = {"shuffled", "in runs", "rising", "falling", "nearly rising"};

/// Draws keys for all of a call's ranges, so that they have keys in common.
class key_source {
 public:
  key_source(const subject& row, random_bits& bits, std::size_t n)
      : rules_(*row.operators),
        bits_(bits),
        spread_(static_cast<spread>(bits.below(static_cast<std::size_t>(spread::count)))),
        layout_(static_cast<layout>(bits.below(static_cast<std::size_t>(layout::count)))),
        any_bits_(has_trait(row, takes_nans) && bits.below(2) == 0),
        base_(bits()),
        variety_(1 + any_scale(bits, n + 1)),
        longest_run_(any_scale(bits, n + 1)) {
    for (int window = 0; window < 2; ++window) {
      mask_ |= ~std::uint64_t{0} >> bits.below(64) >> (64 - rules_.key_bits)
                                                          << bits.below(rules_.key_bits);
    }
  }

  std::string name() const {
    return std::string(spread_names[static_cast<int>(spread_)]) + " keys, " +
           layout_names[static_cast<int>(layout_)];
  }

  code next() { return rules_.make_key(next_bits(), bits_(), any_bits_); }

  void fill(code* first, code* last, bool must_rise) {
    for (code* item = first; item != last;) {
      const std::uint64_t key = next_bits();
      std::size_t run = layout_ == layout::runs ? 1 + bits_.below(longest_run_) : 1;
      for (; run > 0 && item != last; --run) *item++ = rules_.make_key(key, bits_(), any_bits_);
    }
    if (must_rise || layout_ >= layout::rising) std::stable_sort(first, last, rules_.less);
    if (must_rise || first == last) return;
    if (layout_ == layout::falling) std::reverse(first, last);
    const auto n = static_cast<std::size_t>(last - first);
    for (int swaps = layout_ == layout::nearly_rising ? 3 : 0; swaps > 0; --swaps) {
      std::swap(first[bits_.below(n)], first[bits_.below(n)]);
    }
  }

 private:
  std::uint64_t next_bits() {
    switch (spread_) {
      case spread::few:
        return random_bits(base_ + bits_.below(variety_))();
      case spread::constant:
        return base_;
      case spread::some_bits:
        return base_ ^ (bits_() & mask_);
      case spread::near_zero:
        return bits_.below(variety_) - (base_ % 2) * (variety_ / 2);
      case spread::skewed:
        return bits_() >> (63 - bits_.below(rules_.key_bits));
      case spread::one_outlier:
        return bits_.below(variety_) == 0 ? bits_() : base_;
      default:
        return bits_();
    }
  }

  const rules& rules_;
  random_bits& bits_;
  spread spread_;
  layout layout_;
  bool any_bits_;
  std::uint64_t base_;
  std::size_t variety_;
  std::size_t longest_run_;
  std::uint64_t mask_ = 0;
};

policy_options draw_policy(random_bits& bits, std::ptrdiff_t n) {
  using schedule = policy_options::schedule;
  policy_options policy;
  policy.threads = one_of(bits, {0, 0, 1, 2, 2, 3, 4, 7, 16, 128});
  // Tiny grains on long ranges would only take time.
  const auto items = static_cast<std::size_t>(n);
  const std::size_t grain = items / 2048 + any_scale(bits, items + 1);
  if (bits.below(2) == 0) policy.grain = static_cast<std::ptrdiff_t>(grain);
  if (bits.below(4) == 0) policy.tasks = one_of(bits, {schedule::one_task, schedule::in_turn});
  policy.is_deterministic = bits.below(4) == 0;
  policy.waits = bits.below(3) != 0;
  policy.has_stream = bits.below(2) == 0;
  policy.has_allocator = bits.below(4) == 0;
  policy.has_workspace = bits.below(4) == 0;
  return policy;
}

/// In any order, so that each is at times against an end of the allocation, where a sanitizer sees
/// even a read.
void place_ranges(random_case& chosen, random_bits& bits) {
  std::array<range_name, range_count> order{keys, values, keys2, values2, out, out2};
  for (std::size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[bits.below(i + 1)]);
  std::ptrdiff_t end = 0;
  for (const range_name range : order) {
    if (!chosen.row.mentions(range_names[range])) continue;
    const auto offset = static_cast<std::ptrdiff_t>(bits.below(2) * bits.below(18));
    chosen.given.start[range] = (end + 63) / 64 * 64 + offset;
    end = chosen.given.start[range] + chosen.size_of(range);
  }
  end = std::max({end, chosen.given.n, chosen.given.m});  // The unused ranges' iterators are valid.
  chosen.given.buffer.assign(static_cast<std::size_t>(end) + bits.below(2), chosen.row.fence);
}

std::vector<int> draw_map(random_bits& bits, const arguments& given) {
  std::vector<int> map(static_cast<std::size_t>(std::max({given.n, given.m, given.bins})) + 1);
  std::iota(map.begin(), map.end(), 0);
  for (std::size_t i = 1; i < static_cast<std::size_t>(given.n); ++i) {
    std::swap(map[i], map[bits.below(i + 1)]);
  }
  return map;
}

/// Shortens the second range until the pairs are few, and gives the map room for them and one more.
void fit_pairs(const rules& operators, arguments& given) {
  code* const first = given.buffer.data() + given.start[keys];
  code* const second = given.buffer.data() + given.start[keys2];
  const auto count = [&] {
    return code_oracle{operators}.join_count(first, first + given.n, second, second + given.m, {},
                                             operators.equal);
  };
  while (count() > given.n + given.m + 4000) given.m /= 4;
  given.map.assign(2 * static_cast<std::size_t>(std::max<std::int64_t>(count(), given.n) + 1), -1);
}

void draw_bounds(const rules& operators, key_source& source, arguments& given) {
  given.lower = source.next();
  given.upper = source.next();
  if (operators.less(given.upper, given.lower)) std::swap(given.lower, given.upper);
  if (operators.less(given.lower, given.upper)) return;
  given.lower = operators.code_of(0);
  given.upper = operators.code_of(100);
}

/// A key, with what must stay with it.
struct entry {
  std::ptrdiff_t segment;
  code key;
  code value;

  bool operator<(const entry& other) const {
    return std::tie(segment, key, value) < std::tie(other.segment, other.key, other.value);
  }
};

/// The entries of some of a call's ranges, each as often as it occurs.
class inventory {
 public:
  inventory(const random_case& chosen, const std::vector<code>& buffer)
      : given_(chosen.given), buffer_(buffer), is_keyed_(is_keyed(chosen.row)) {}

  static bool is_keyed(const subject& row) { return std::strstr(row.text, "_by_key") != nullptr; }

  /// The values of each range are in the next.
  void add(range_name range, std::ptrdiff_t count) {
    const std::vector<int>& offsets = given_.offsets;
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const code key = at(range, i);
      if (key == unspecified) continue;
      entries_.push_back({std::upper_bound(offsets.begin(), offsets.end(), i) - offsets.begin(),
                          key, is_keyed_ ? at(range + 1U, i) : 0});
    }
  }

  std::size_t size() const { return entries_.size(); }

  /// The number of its entries that `other` lacks.
  std::size_t count_beyond(inventory& other) {
    std::sort(entries_.begin(), entries_.end());
    std::sort(other.entries_.begin(), other.entries_.end());
    std::vector<entry> surplus;
    std::set_difference(entries_.begin(), entries_.end(), other.entries_.begin(),
                        other.entries_.end(), std::back_inserter(surplus));
    return surplus.size();
  }

 private:
  code at(std::size_t range, std::ptrdiff_t i) const {
    return buffer_.at(static_cast<std::size_t>(given_.start[range] + i));
  }

  const arguments& given_;
  const std::vector<code>& buffer_;
  bool is_keyed_;
  std::vector<entry> entries_;
};

/// The keys, unless they are only a stencil.
range_name main_range(const subject& row) {
  return std::strstr(row.text, "(r.values") != nullptr ? values : keys;
}

/// Puts back the inputs that were moved from, if `may_be_taken` says so of them.
template <class Test>
outcome refill_inputs(const random_case& chosen, outcome actual, Test may_be_taken) {
  if (!chosen.row.has_moving_input && !has_trait(chosen.row, consumes)) return actual;
  for (const range_name range : {keys, values, keys2, values2}) {
    for (std::ptrdiff_t i = 0; i < chosen.size_of(range); ++i) {
      const auto place = static_cast<std::size_t>(chosen.given.start[range] + i);
      const code item = chosen.given.buffer[place];
      if (actual.buffer[place] == chosen.row.fence && may_be_taken(item))
        actual.buffer[place] = item;
    }
  }
  return actual;
}

/// A call may take what it writes or computes with. What it passes over or only tests must stay.
outcome refill_used_inputs(const random_case& chosen, const outcome& actual) {
  const subject& row = chosen.row;
  const bool folds_runs = row.mentions("equal") && row.mentions("out") && !has_trait(row, picks);
  const bool computes =
      folds_runs || row.mentions("add") || row.mentions("chain") || row.mentions("change");
  std::vector<code> written;
  if (row.has_moving_input || has_trait(row, consumes)) {
    for (const range_name range : {out, out2}) {
      const auto first = actual.buffer.begin() + chosen.given.start[range];
      written.insert(written.end(), first, first + chosen.size_of(range));
    }
    std::sort(written.begin(), written.end());
  }
  return refill_inputs(chosen, actual, [&](code item) {
    return computes || std::binary_search(written.begin(), written.end(), item);
  });
}

template <class T>
testing::AssertionResult agree(const std::vector<T>& actual, const std::vector<T>& expected,
                               const char* what) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << what << " has the wrong size";
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected[i] || static_cast<code>(expected[i]) == unspecified) continue;
    std::ostringstream text;
    text << "item " << i << " of " << what << " is " << std::hex << std::showbase << actual[i]
         << " instead of " << expected[i];
    return testing::AssertionFailure() << text.str();
  }
  return testing::AssertionSuccess();
}

}  // namespace

bool subject::mentions(const std::string& name) const {
  const std::string call = text;
  return call.find("r." + name + ",") != std::string::npos ||
         call.find("r." + name + ")") != std::string::npos;
}

random_case::random_case(const subject& chosen, std::uint64_t case_seed, std::size_t longest)
    : row(chosen), seed(case_seed) {
  random_bits bits(seed);
  given.n = draw_length(bits, longest_for(row, longest));
  draw_shape(row, bits, longest, given);
  policy = draw_policy(bits, given.n + given.m);
  place_ranges(*this, bits);

  key_source source(row, bits, static_cast<std::size_t>(given.n));
  distribution = source.name();
  for (const range_name range : {keys, keys2, values, values2}) {
    code* first = given.buffer.data() + given.start[range];
    code* last = first + size_of(range);
    if ((range == keys || range == keys2) && !has_trait(row, repeats_places)) {
      const bool are_queries = range == keys2 && row.mentions("map");
      const bool are_edges = range == keys2 && row.mentions("counts");
      const bool must_rise = are_edges || (has_trait(row, needs_order) && !are_queries);
      code* middle = must_rise ? first + std::min(given.k, last - first) : first;
      source.fill(first, middle, must_rise);
      source.fill(middle, last, must_rise);
      if (has_trait(row, needs_order) && row.mentions("greater")) std::reverse(first, last);
    } else {
      std::generate(first, last, [&] { return row.operators->make_value(bits()); });
    }
  }
  if (row.mentions("map") || row.mentions("counts") || row.mentions("visit")) {
    given.map = draw_map(bits, given);
  }
  if (has_trait(row, repeats_places)) {
    const auto places = static_cast<int>(any_scale(bits, given.map.size()));
    for (int& place : given.map) place %= places;
  }
  if (has_trait(row, pairs)) fit_pairs(*row.operators, given);
  if (row.mentions("lower")) draw_bounds(*row.operators, source, given);
  given.init = row.operators->make_value(bits());
  // The least of many keys makes a predicate that is seldom true.
  given.pivot = source.next();
  for (std::size_t more = bits.below(3) == 0 ? any_scale(bits, longest) : 0; more > 0; --more) {
    given.pivot = std::min(given.pivot, source.next(), row.operators->less);
  }
}

outcome random_case::read(trial& data) const {
  return settled(row, given, refill_used_inputs(*this, data.read()));
}

outcome random_case::run() const {
  const std::unique_ptr<trial> data = load();
  data->call();
  return read(*data);
}

std::ptrdiff_t random_case::size_of(range_name range) const {
  if (!row.mentions(range_names[range])) return 0;
  if (range == keys || range == values) return given.n;
  if (range == keys2 || range == values2) return given.m;
  if (has_trait(row, per_segment)) return given.m;
  if (row.mentions("k")) return std::min(given.k, given.n);
  if (has_trait(row, within_second)) return std::min(given.n, given.m);
  return has_trait(row, within_first) ? given.n : given.n + given.m;
}

std::string random_case::describe() const {
  std::ostringstream text;
  text << row.name() << "\n  " << distribution << ";";
  for (int range = 0; range < range_count; ++range) {
    if (!row.mentions(range_names[range])) continue;
    text << " " << size_of(static_cast<range_name>(range)) << " " << range_names[range] << " at "
         << given.start[static_cast<std::size_t>(range)] << ";";
  }
  if (!given.offsets.empty()) text << " " << given.m << " segments;";
  if (given.k > 0) text << " k " << given.k << ";";
  if (given.bins > 0) text << " " << given.bins << " bins;";
  text << "\n  threads " << policy.threads << ", grain " << policy.grain << ", schedule "
       << static_cast<int>(policy.tasks) << (policy.is_deterministic ? ", deterministic" : "")
       << (policy.waits ? "" : ", nosync") << (policy.has_stream ? ", stream" : "")
       << (policy.has_allocator   ? ", allocator"
           : policy.has_workspace ? ", workspace"
                                  : "");
  return text.str();
}

testing::AssertionResult agrees(const outcome& actual, const outcome& expected) {
  if (auto same = agree(actual.returned, expected.returned, "the result"); !same) return same;
  if (auto same = agree(actual.map, expected.map, "the map"); !same) return same;
  return agree(actual.buffer, expected.buffer, "the buffer");
}

testing::AssertionResult kept_to_its_ranges(const random_case& chosen, const outcome& actual,
                                            bool may_write_input) {
  std::vector<code> expected = chosen.given.buffer;
  for (const range_name range : {out, out2, keys, values}) {
    if (!may_write_input && (range == keys || range == values)) continue;
    std::fill_n(expected.begin() + chosen.given.start[range], chosen.size_of(range), unspecified);
  }
  return agree(actual.buffer, expected, "the buffer");
}

outcome with_inputs_refilled(const random_case& chosen, outcome actual) {
  return refill_inputs(chosen, std::move(actual), [](code /*item*/) { return true; });
}

testing::AssertionResult picked_from_its_input(const random_case& chosen, const outcome& actual) {
  const subject& row = chosen.row;
  const bool is_keyed = inventory::is_keyed(row);
  inventory input(chosen, chosen.given.buffer);
  input.add(main_range(row), chosen.given.n);
  if (!is_keyed || row.mentions("values2")) input.add(keys2, chosen.size_of(keys2));

  inventory result(chosen, actual.buffer);
  const auto add_up_to = [&](range_name range, code end) {
    result.add(range, static_cast<std::ptrdiff_t>(end) - chosen.given.start[range]);
  };
  if (!has_trait(row, in_place)) {
    add_up_to(out, actual.returned.at(0));
    if (!is_keyed && row.mentions("out2")) add_up_to(out2, actual.returned.at(1));
  } else if (has_trait(row, permutes)) {
    result.add(main_range(row), chosen.given.n);
  } else {
    add_up_to(main_range(row), actual.returned.at(0));
  }

  const std::size_t made_up = result.count_beyond(input);
  if (made_up == 0 && (!has_trait(row, permutes) || result.size() == input.size())) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << input.size() << " items gave " << result.size()
                                     << ", of which " << made_up << " are repeated or made up";
}

testing::AssertionResult lost_nothing(const random_case& chosen, const outcome& actual,
                                      const outcome& expected) {
  inventory wanted(chosen, expected.buffer);
  inventory left(chosen, actual.buffer);
  wanted.add(main_range(chosen.row), chosen.given.n);
  left.add(main_range(chosen.row), chosen.given.n);
  const std::size_t lost = wanted.count_beyond(left);
  if (lost == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << lost << " of " << wanted.size() << " items were lost";
}

}  // namespace property
