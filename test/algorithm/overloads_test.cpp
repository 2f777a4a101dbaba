// Every overload of every algorithm, with a policy and without, against the oracle.
#include "table.h"

namespace overloads_test {

using namespace table;

struct negate_in_place {
  IMPEL_HOST_DEVICE void operator()(int& x) const { x = -x; }
};

struct forty_two {
  IMPEL_HOST_DEVICE int operator()() const { return 42; }
};

struct triple_index {
  IMPEL_HOST_DEVICE int operator()(std::ptrdiff_t i) const { return 3 * static_cast<int>(i); }
};

TEST(Overloads, ForEachAndTransformAgreeWithTheOracle) {
  EXPECT_FORM(for_each, r.a, r.a_end, negate_in_place{});
  EXPECT_FORM(for_each_n, r.a, r.n, negate_in_place{});
  EXPECT_FORM(transform, r.a, r.a_end, r.out, triple{});
  EXPECT_FORM(transform, r.a, r.a_end, r.a, triple{});
  EXPECT_FORM(transform, r.a, r.a_end, r.b, r.out, twice_minus{});
  EXPECT_FORM(transform, r.a, r.a_end, r.b, r.b, twice_minus{});
  EXPECT_FORM(transform_n, r.a, r.n, r.out, triple{});
  EXPECT_FORM(transform_n, r.a, r.n, r.b, r.out, twice_minus{});
  EXPECT_FORM(transform_if, r.a, r.a_end, r.out, triple{}, is_odd{});
  EXPECT_FORM(transform_if, r.a, r.a_end, r.stencil, r.out, triple{}, is_odd{});
  EXPECT_FORM(transform_if, r.a, r.a_end, r.b, r.stencil, r.out, twice_minus{}, is_odd{});
  EXPECT_FORM(transform_if_n, r.a, r.n, r.out, triple{}, is_odd{});
  EXPECT_FORM(transform_if_n, r.a, r.n, r.stencil, r.out, triple{}, is_odd{});
  EXPECT_FORM(transform_if_n, r.a, r.n, r.b, r.stencil, r.out, twice_minus{}, is_odd{});
  EXPECT_FORM(adjacent_difference, r.a, r.a_end, r.out);
  EXPECT_FORM(adjacent_difference, r.a, r.a_end, r.a);
  EXPECT_FORM(adjacent_difference, r.a, r.a_end, r.out, twice_minus{});
}

TEST(Overloads, FillsAgreeWithTheOracle) {
  EXPECT_FORM(fill, r.out, r.out_end, 5);
  EXPECT_FORM(fill_n, r.out, r.n, 5);
  EXPECT_FORM(fill_n, r.out, -r.n, 5);
  EXPECT_FORM(generate, r.out, r.out_end, forty_two{});
  EXPECT_FORM(generate_n, r.out, r.n, forty_two{});
  EXPECT_FORM(sequence, r.out, r.out_end);
  EXPECT_FORM(sequence, r.out, r.out_end, 10);
  EXPECT_FORM(sequence, r.out, r.out_end, 10, -3);
  EXPECT_FORM(tabulate, r.out, r.out_end, triple_index{});
  EXPECT_FORM(uninitialized_fill, r.out, r.out_end, 5);
  EXPECT_FORM(uninitialized_fill_n, r.out, r.n, 5);
}

TEST(Overloads, ReplacementsAgreeWithTheOracle) {
  EXPECT_FORM(replace, r.keys, r.keys_end, 2, 99);
  EXPECT_FORM(replace_if, r.a, r.a_end, is_odd{}, 99);
  EXPECT_FORM(replace_if, r.a, r.a_end, r.stencil, is_odd{}, 99);
  EXPECT_FORM(replace_copy, r.keys, r.keys_end, r.out, 2, 99);
  EXPECT_FORM(replace_copy_if, r.a, r.a_end, r.out, is_odd{}, 99);
  EXPECT_FORM(replace_copy_if, r.a, r.a_end, r.stencil, r.out, is_odd{}, 99);
}

TEST(Overloads, CopiesAgreeWithTheOracle) {
  EXPECT_FORM(copy, r.a, r.a_end, r.out);
  EXPECT_FORM(copy_n, r.a, r.n, r.out);
  EXPECT_FORM(uninitialized_copy, r.a, r.a_end, r.out);
  EXPECT_FORM(uninitialized_copy_n, r.a, r.n, r.out);
  EXPECT_FORM(swap_ranges, r.a, r.a_end, r.b);
  EXPECT_FORM(reverse, r.a, r.a_end);
  EXPECT_FORM(reverse_copy, r.a, r.a_end, r.out);
  EXPECT_FORM(gather, r.map, r.map_end, r.a, r.out);
  EXPECT_FORM(gather_if, r.map, r.map_end, r.stencil, r.a, r.out);
  EXPECT_FORM(gather_if, r.map, r.map_end, r.stencil, r.a, r.out, is_odd{});
  EXPECT_FORM(scatter, r.a, r.a_end, r.map, r.out);
  EXPECT_FORM(scatter_if, r.a, r.a_end, r.map, r.stencil, r.out);
  EXPECT_FORM(scatter_if, r.a, r.a_end, r.map, r.stencil, r.out, is_odd{});
}

TEST(Overloads, ShufflesGiveOnePermutationPerSeed) {
  for (const int n : {0, 1, 2, 1000}) {
    std::vector<int> rising(static_cast<std::size_t>(n));
    std::iota(rising.begin(), rising.end(), 0);
    const auto in = test::to_device(rising);
    test::vector<int> out[] = {in, in, in, in, in};
    impel::default_random_engine engine(7);
    impel::shuffle(out[0].begin(), out[0].end(), engine);
    impel::shuffle(test::policy(), out[1].begin(), out[1].end(), impel::default_random_engine(7));
    impel::shuffle_copy(in.begin(), in.end(), out[2].begin(), impel::default_random_engine(7));
    impel::shuffle_copy(test::policy(), in.begin(), in.end(), out[3].begin(),
                        impel::default_random_engine(7));
    impel::shuffle(out[4].begin(), out[4].end(), engine);

    const auto order = test::to_host(out[0]);
    EXPECT_TRUE(std::is_permutation(order.begin(), order.end(), rising.begin()));
    for (const int form : {1, 2, 3}) EXPECT_TRUE(test::same(out[form], order)) << form;
    if (n < 1000) continue;
    EXPECT_FALSE(test::same(rising, order));
    EXPECT_FALSE(test::same(out[4], order)) << "the caller's engine must move on";
  }
}

TEST(Overloads, ReductionsAgreeWithTheOracle) {
  EXPECT_FORM(reduce, r.a, r.a_end);
  EXPECT_FORM(reduce, r.a, r.a_end, 7);
  EXPECT_FORM(reduce, r.a, r.a_end, 7, flip_bits{});
  EXPECT_FORM(reduce_into, r.a, r.a_end, r.out);
  EXPECT_FORM(reduce_into, r.a, r.a_end, r.out, 7);
  EXPECT_FORM(reduce_into, r.a, r.a_end, r.out, 7, flip_bits{});
  EXPECT_FORM(transform_reduce, r.a, r.a_end, triple{}, 7, flip_bits{});
  EXPECT_FORM(inner_product, r.a, r.a_end, r.b, 7);
  EXPECT_FORM(inner_product, r.a, r.a_end, r.b, 7, flip_bits{}, twice_minus{});
  EXPECT_FORM(count, r.keys, r.keys_end, 2);
  EXPECT_FORM(count_if, r.a, r.a_end, is_odd{});
  EXPECT_FORM(min_element, r.a, r.a_end);
  EXPECT_FORM(min_element, r.a, r.a_end, larger_half{});
  EXPECT_FORM(max_element, r.a, r.a_end);
  EXPECT_FORM(max_element, r.a, r.a_end, larger_half{});
  EXPECT_FORM(minmax_element, r.a, r.a_end);
  EXPECT_FORM(minmax_element, r.a, r.a_end, larger_half{});
  EXPECT_FORM(reduce_by_key, r.keys, r.keys_end, r.a, r.out, r.out2);
  EXPECT_FORM(reduce_by_key, r.keys, r.keys_end, r.a, r.out, r.out2, same_half{});
  EXPECT_FORM(reduce_by_key, r.keys, r.keys_end, r.a, r.out, r.out2, same_half{}, last_odd{});
}

TEST(Overloads, LinearSearchesAgreeWithTheOracle) {
  EXPECT_FORM(find, r.map, r.map_end, r.n / 2);
  EXPECT_FORM(find, r.map, r.map_end, -1);
  EXPECT_FORM(find_if, r.down, r.down_end, is_below{r.n / 8});
  EXPECT_FORM(find_if_not, r.up, r.up_end, is_below{r.n / 3});
  EXPECT_FORM(mismatch, r.a, r.a_end, r.almost_a);
  EXPECT_FORM(mismatch, r.a, r.a_end, r.almost_a, same_half{});
  EXPECT_FORM(mismatch, r.a, r.a_end, r.b, same_half{});
  EXPECT_FORM(mismatch, r.a, r.a_end, r.almost_a, r.almost_a + r.n);
  EXPECT_FORM(mismatch, r.a, r.a_end, r.almost_a, r.almost_a + r.n / 3);
  EXPECT_FORM(mismatch, r.a, r.a + r.n / 3, r.almost_a, r.almost_a + r.n, same_half{});
  EXPECT_FORM(equal, r.a, r.a_end, r.a);
  EXPECT_FORM(equal, r.a, r.a_end, r.almost_a);
  EXPECT_FORM(equal, r.a, r.a_end, r.almost_a, same_half{});
  EXPECT_FORM(equal, r.a, r.a_end, r.b, same_half{});
  EXPECT_FORM(all_of, r.map, r.map_end, is_below{r.n});
  EXPECT_FORM(all_of, r.map, r.map_end, is_below{r.n - 1});
  EXPECT_FORM(any_of, r.map, r.map_end, is_below{0});
  EXPECT_FORM(any_of, r.map, r.map_end, is_below{1});
  EXPECT_FORM(none_of, r.map, r.map_end, is_below{0});
  EXPECT_FORM(none_of, r.map, r.map_end, is_below{1});
  EXPECT_FORM(is_sorted, r.up, r.up_end);
  EXPECT_FORM(is_sorted, r.down, r.down_end);
  EXPECT_FORM(is_sorted, r.up, r.up_end, larger_half{});
  EXPECT_FORM(is_sorted, r.down, r.down_end, larger_half{});
  EXPECT_FORM(is_sorted_until, r.up, r.up2_end);
  EXPECT_FORM(is_sorted_until, r.down, r.down2_end, larger_half{});
  EXPECT_FORM(is_partitioned, r.up, r.up_end, is_below{r.n / 4});
  EXPECT_FORM(is_partitioned, r.down, r.down_end, is_below{r.n / 4});
  EXPECT_FORM(partition_point, r.up, r.up_end, is_below{r.n / 4});
}

TEST(Overloads, BinarySearchesAgreeWithTheOracle) {
  EXPECT_FORM(lower_bound, r.up, r.up_end, r.n / 4);
  EXPECT_FORM(lower_bound, r.down, r.down_end, r.n / 4, larger_half{});
  EXPECT_FORM(upper_bound, r.up, r.up_end, r.n / 4);
  EXPECT_FORM(upper_bound, r.down, r.down_end, r.n / 4, larger_half{});
  EXPECT_FORM(binary_search, r.up, r.up_end, r.n / 4);
  EXPECT_FORM(binary_search, r.up, r.up_end, r.n + 1);
  EXPECT_FORM(binary_search, r.down, r.down_end, r.n / 4, larger_half{});
  EXPECT_FORM(equal_range, r.up, r.up_end, r.n / 4);
  EXPECT_FORM(equal_range, r.down, r.down_end, r.n / 4, larger_half{});
  EXPECT_FORM(lower_bound, r.up2, r.up2_end, r.map, r.map_end, r.out);
  EXPECT_FORM(lower_bound, r.down2, r.down2_end, r.map, r.map_end, r.out, larger_half{});
  EXPECT_FORM(upper_bound, r.up2, r.up2_end, r.map, r.map_end, r.out);
  EXPECT_FORM(upper_bound, r.down2, r.down2_end, r.map, r.map_end, r.out, larger_half{});
  EXPECT_FORM(binary_search, r.up2, r.up2_end, r.map, r.map_end, r.out);
  EXPECT_FORM(binary_search, r.down2, r.down2_end, r.map, r.map_end, r.out, larger_half{});
}

TEST(Overloads, ScansAgreeWithTheOracle) {
  EXPECT_FORM(inclusive_scan, r.a, r.a_end, r.out);
  EXPECT_FORM(inclusive_scan, r.a, r.a_end, r.a);
  EXPECT_FORM(inclusive_scan, r.a, r.a_end, r.out, last_odd{});
  EXPECT_FORM(inclusive_scan, r.a, r.a_end, r.out, 7, flip_bits{});
  EXPECT_FORM(exclusive_scan, r.a, r.a_end, r.out);
  EXPECT_FORM(exclusive_scan, r.a, r.a_end, r.a, 7);
  EXPECT_FORM(exclusive_scan, r.a, r.a_end, r.out, 7, last_odd{});
  EXPECT_FORM(transform_inclusive_scan, r.a, r.a_end, r.out, triple{}, last_odd{});
  EXPECT_FORM(transform_inclusive_scan, r.a, r.a_end, r.out, triple{}, 7, flip_bits{});
  EXPECT_FORM(transform_exclusive_scan, r.a, r.a_end, r.out, triple{}, 7, last_odd{});
}

TEST(Overloads, KeyedScansAgreeWithTheOracle) {
  EXPECT_FORM(inclusive_scan_by_key, r.keys, r.keys_end, r.a, r.out);
  EXPECT_FORM(inclusive_scan_by_key, r.keys, r.keys_end, r.a, r.a);
  EXPECT_FORM(inclusive_scan_by_key, r.keys, r.keys_end, r.a, r.keys);
  EXPECT_FORM(inclusive_scan_by_key, r.keys, r.keys_end, r.a, r.out, same_half{});
  EXPECT_FORM(inclusive_scan_by_key, r.keys, r.keys_end, r.a, r.out, same_half{}, last_odd{});
  EXPECT_FORM(exclusive_scan_by_key, r.keys, r.keys_end, r.a, r.out);
  EXPECT_FORM(exclusive_scan_by_key, r.keys, r.keys_end, r.a, r.a, 7);
  EXPECT_FORM(exclusive_scan_by_key, r.keys, r.keys_end, r.a, r.keys, 7);
  EXPECT_FORM(exclusive_scan_by_key, r.keys, r.keys_end, r.a, r.out, 7, same_half{});
  EXPECT_FORM(exclusive_scan_by_key, r.keys, r.keys_end, r.a, r.out, 7, same_half{}, last_odd{});
}

TEST(Overloads, SelectionsAgreeWithTheOracle) {
  EXPECT_FORM(copy_if, r.a, r.a_end, r.out, is_odd{});
  EXPECT_FORM(copy_if, r.a, r.a_end, r.stencil, r.out, is_odd{});
  EXPECT_FORM(remove, r.keys, r.keys_end, 2);
  EXPECT_FORM(remove_copy, r.keys, r.keys_end, r.out, 2);
  EXPECT_FORM(remove_if, r.a, r.a_end, is_odd{});
  EXPECT_FORM(remove_if, r.a, r.a_end, r.stencil, is_odd{});
  EXPECT_FORM(remove_copy_if, r.a, r.a_end, r.out, is_odd{});
  EXPECT_FORM(remove_copy_if, r.a, r.a_end, r.stencil, r.out, is_odd{});
}

TEST(Overloads, PartitionsAgreeWithTheOracle) {
  EXPECT_FORM(partition, r.a, r.a_end, is_odd{});
  EXPECT_FORM(partition, r.a, r.a_end, r.stencil, is_odd{});
  EXPECT_FORM(partition_copy, r.a, r.a_end, r.out, r.out2, is_odd{});
  EXPECT_FORM(partition_copy, r.a, r.a_end, r.stencil, r.out, r.out2, is_odd{});
  EXPECT_FORM(stable_partition, r.a, r.a_end, is_odd{});
  EXPECT_FORM(stable_partition, r.a, r.a_end, r.stencil, is_odd{});
  EXPECT_FORM(stable_partition_copy, r.a, r.a_end, r.out, r.out2, is_odd{});
  EXPECT_FORM(stable_partition_copy, r.a, r.a_end, r.stencil, r.out, r.out2, is_odd{});
}

TEST(Overloads, UniquesAgreeWithTheOracle) {
  EXPECT_FORM(unique, r.keys, r.keys_end);
  EXPECT_FORM(unique, r.keys, r.keys_end, same_half{});
  EXPECT_FORM(unique_copy, r.keys, r.keys_end, r.out);
  EXPECT_FORM(unique_copy, r.keys, r.keys_end, r.out, same_half{});
  EXPECT_FORM(unique_count, r.keys, r.keys_end);
  EXPECT_FORM(unique_count, r.keys, r.keys_end, same_half{});
  EXPECT_FORM(unique_by_key, r.keys, r.keys_end, r.a);
  EXPECT_FORM(unique_by_key, r.keys, r.keys_end, r.a, same_half{});
  EXPECT_FORM(unique_by_key_copy, r.keys, r.keys_end, r.a, r.out, r.out2);
  EXPECT_FORM(unique_by_key_copy, r.keys, r.keys_end, r.a, r.out, r.out2, same_half{});
}

TEST(Overloads, SortsAgreeWithTheOracle) {
  EXPECT_FORM(sort, r.a, r.a_end);
  EXPECT_FORM(sort, r.a, r.a_end, impel::greater<int>{});
  EXPECT_FORM(sort, r.a, r.a_end, larger_half{});
  EXPECT_FORM(stable_sort, r.a, r.a_end);
  EXPECT_FORM(stable_sort, r.a, r.a_end, larger_half{});
  EXPECT_FORM(sort_by_key, r.a, r.a_end, r.map);
  EXPECT_FORM(sort_by_key, r.a, r.a_end, r.map, larger_half{});
  EXPECT_FORM(stable_sort_by_key, r.a, r.a_end, r.map);
  EXPECT_FORM(stable_sort_by_key, r.a, r.a_end, r.map, impel::greater<int>{});
  EXPECT_FORM(stable_sort_by_key, r.a, r.a_end, r.map, larger_half{});
}

// The four forms of an algorithm over two sorted ranges. The arguments are its values.
#define EXPECT_SORTED_FORMS(algorithm, ...)                                                      \
  EXPECT_FORM(algorithm, r.up, r.up_end, r.up2, r.up2_end, r.out);                               \
  EXPECT_FORM(algorithm, r.down2, r.down2_end, r.down, r.down_end, r.out, larger_half{});        \
  EXPECT_FORM(algorithm##_by_key, r.up2, r.up2_end, r.up, r.up_end, __VA_ARGS__, r.out, r.out2); \
  EXPECT_FORM(algorithm##_by_key, r.down, r.down_end, r.down2, r.down2_end, __VA_ARGS__, r.out,  \
              r.out2, larger_half{})

TEST(Overloads, MergesAndSetOperationsAgreeWithTheOracle) {
  EXPECT_SORTED_FORMS(merge, r.a, r.b);
  EXPECT_SORTED_FORMS(set_union, r.a, r.b);
  EXPECT_SORTED_FORMS(set_intersection, r.a);
  EXPECT_SORTED_FORMS(set_difference, r.a, r.b);
  EXPECT_SORTED_FORMS(set_symmetric_difference, r.a, r.b);
}

#undef EXPECT_SORTED_FORMS

}  // namespace overloads_test
