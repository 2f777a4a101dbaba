// Fancy iterators in each position of each kind of algorithm.
#include "table.h"

namespace fancy_ranges_test {

using namespace table;
using row = impel::tuple<int, int>;

struct third {
  IMPEL_HOST_DEVICE int operator()(int x) const { return (x - 1) / 3; }
};

struct swap_columns {
  template <class Row>
  IMPEL_HOST_DEVICE void operator()(Row columns) const {
    impel::swap(impel::get<0>(columns), impel::get<1>(columns));
  }
};

struct add_rows {
  IMPEL_HOST_DEVICE row operator()(const row& x, const row& y) const {
    return {impel::get<0>(x) + impel::get<0>(y), impel::get<1>(x) + impel::get<1>(y)};
  }
};

struct is_rising {
  IMPEL_HOST_DEVICE bool operator()(const row& x) const {
    return impel::get<0>(x) < impel::get<1>(x);
  }
};

struct write_spread {
  int* out;
  IMPEL_HOST_DEVICE void operator()(std::ptrdiff_t i, int x) const { out[2 * i] = x; }
};

/// A user's iterator, which yields each element of its base twice.
template <class Base>
class doubled : public impel::iterator_adaptor<doubled<Base>, Base> {
 public:
  IMPEL_HOST_DEVICE explicit doubled(Base first)
      : doubled::iterator_adaptor_(first), first_(first) {}

 private:
  friend class impel::iterator_core_access;
  IMPEL_HOST_DEVICE impel::iterator_reference_t<Base> dereference() const {
    return first_[(this->base() - first_) / 2];
  }

  Base first_;
};

template <class I>
auto twice_each(I first) {
  return doubled<I>(first);
}

template <class I, class J>
auto zip(I first, J second) {
  return impel::make_zip_iterator(first, second);
}

template <class I>
auto tripled(I first) {
  return impel::make_transform_iterator(first, triple{});
}

template <class I>
auto tripling(I out) {
  return impel::make_transform_output_iterator(out, triple{});
}

template <class I>
auto stored_tripled(I first) {
  return impel::make_transform_input_output_iterator(first, third{}, triple{});
}

template <class I>
auto spreading(I out) {
  return impel::make_tabulate_output_iterator(write_spread{impel::unwrap_contiguous_iterator(out)});
}

template <class I>
auto permuted(I elements, I map) {
  return impel::make_permutation_iterator(elements, map);
}

template <class I>
auto backwards(I end) {
  return impel::make_reverse_iterator(end);
}

inline auto from(int start) { return impel::make_counting_iterator(start); }
inline auto ones() { return impel::make_constant_iterator(1); }
inline auto discard() { return impel::make_discard_iterator(); }

TEST(FancyRanges, ServeElementWiseAlgorithms) {
  EXPECT_FORM(for_each_n, zip(r.a, r.b), r.n, swap_columns{});
  EXPECT_FORM(copy_n, zip(from(5), tripled(r.a)), r.n, zip(r.out, tripling(r.out2)));
  EXPECT_FORM(copy_n, zip(r.a, r.b), r.n, zip(discard(), r.out));
  EXPECT_FORM(copy_n, permuted(r.a, r.map), r.n, permuted(r.out, r.map));
  EXPECT_FORM(copy_n, twice_each(r.a), r.n, spreading(r.out));
  EXPECT_FORM(copy_n, std::make_reverse_iterator(r.a_end), r.n,
              impel::make_strided_iterator(r.out, 2));
  EXPECT_FORM(copy_n, std::make_move_iterator(r.a), r.n, impel::offset_iterator(r.out, r.stencil));
  EXPECT_FORM(copy_n, impel::make_shuffle_iterator(r.n, test::random_bits(1)), r.n, r.out);
  EXPECT_FORM(copy, r.a, r.a_end, discard());
  EXPECT_FORM(transform_n, stored_tripled(r.a), r.n, ones(), stored_tripled(r.out), twice_minus{});
  EXPECT_FORM(fill_n, zip(r.out, r.out2), r.n, row(1, 2));
  EXPECT_FORM(sequence, backwards(r.out_end), backwards(r.out));
  EXPECT_FORM(reverse, zip(r.a, r.b), zip(r.a, r.b) + r.n);
  EXPECT_FORM(swap_ranges, zip(r.a, r.b), zip(r.a, r.b) + r.n, zip(r.out, r.out2));
  EXPECT_FORM(adjacent_difference, tripled(r.a), tripled(r.a_end), tripling(r.out));
  EXPECT_FORM(gather, backwards(r.map_end), backwards(r.map), from(5), tripling(r.out));
  EXPECT_FORM(scatter_if, from(0), from(r.n), r.map, tripled(r.a), backwards(r.out_end), is_odd{});
}

TEST(FancyRanges, ServeReductionsAndSearches) {
  EXPECT_FORM(reduce, from(-r.n), from(r.n / 2));
  EXPECT_FORM(reduce, twice_each(r.a), twice_each(r.a) + r.n);
  EXPECT_FORM(reduce, stored_tripled(r.a), stored_tripled(r.a_end));
  EXPECT_FORM(reduce, zip(r.a, r.b), zip(r.a, r.b) + r.n, row(1, 2), add_rows{});
  EXPECT_FORM(reduce_into, r.a, r.a_end, tripling(r.out));
  EXPECT_FORM(max_element, zip(r.a, r.b), zip(r.a, r.b) + r.n);
  EXPECT_FORM(minmax_element, permuted(r.a, r.map), permuted(r.a, r.map_end));
  EXPECT_FORM(find, zip(r.a, r.b), zip(r.a, r.b) + r.n, row(3, 4));
  EXPECT_FORM(mismatch, tripled(r.a), tripled(r.a_end), tripled(r.almost_a));
  EXPECT_FORM(lower_bound, tripled(r.up), tripled(r.up_end), from(0), from(r.n),
              backwards(r.out_end));
  EXPECT_FORM(reduce_by_key, r.keys, r.keys_end, ones(), discard(), tripling(r.out));
  EXPECT_FORM(reduce_by_key, zip(r.up, r.keys), zip(r.up, r.keys) + r.n, r.a, zip(r.out, r.out_end),
              spreading(r.out2));
}

TEST(FancyRanges, ServeScans) {
  EXPECT_FORM(inclusive_scan, zip(r.a, r.b), zip(r.a, r.b) + r.n, zip(r.a, r.b), add_rows{});
  EXPECT_FORM(exclusive_scan, backwards(r.a_end), backwards(r.a), tripling(r.out));
  EXPECT_FORM(inclusive_scan, r.a, r.a_end, discard());
  EXPECT_FORM(exclusive_scan_by_key, zip(r.up, r.keys), zip(r.up, r.keys) + r.n, ones(),
              permuted(r.out, r.map));
}

TEST(FancyRanges, ServeCompaction) {
  EXPECT_FORM(copy_if, from(0), from(r.n), tripled(r.a), tripling(r.out), is_odd{});
  EXPECT_FORM(remove_if, zip(r.a, r.b), zip(r.a, r.b) + r.n, is_rising{});
  EXPECT_FORM(stable_partition, zip(r.a, r.b), zip(r.a, r.b) + r.n, is_rising{});
  EXPECT_FORM(partition_copy, r.a, r.a_end, discard(), backwards(r.out_end), is_odd{});
  EXPECT_FORM(unique, zip(r.up, r.keys), zip(r.up, r.keys) + r.n);
  EXPECT_FORM(unique_by_key_copy, r.keys, r.keys_end, from(0), discard(), r.out);
}

TEST(FancyRanges, ServeOrdering) {
  EXPECT_FORM(sort, zip(r.a, r.b), zip(r.a, r.b) + r.n);
  EXPECT_FORM(sort, permuted(r.a, r.map), permuted(r.a, r.map + r.n / 2));
  EXPECT_FORM(stable_sort, backwards(r.a_end), backwards(r.a), larger_half{});
  EXPECT_FORM(stable_sort_by_key, r.a, r.a_end, zip(r.b, r.map));
  EXPECT_FORM(stable_sort_by_key, zip(r.keys, r.stencil), zip(r.keys, r.stencil) + r.n,
              permuted(r.a, r.map));
  EXPECT_FORM(merge_by_key, from(0), from(r.n), r.up, r.up_end, ones(), r.a, discard(),
              tripling(r.out));
  EXPECT_FORM(set_intersection, tripled(r.up), tripled(r.up_end), from(0), from(r.n), discard());
  EXPECT_FORM(set_union_by_key, r.up, r.up_end, backwards(r.down_end), backwards(r.down), from(0),
              ones(), r.out, r.out2);
}

}  // namespace fancy_ranges_test
