// Calls that between them reach every kernel, for .ci/check_rocm.py to compile. Nothing runs them.
#include <impel/impel.h>

#include <cstdint>

namespace every_kernel {

constexpr auto policy = impel::device;

struct by_tens {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

struct by_sign_and_tens {
  IMPEL_HOST_DEVICE auto operator()(int item) const {
    return impel::make_tuple(item < 0, item / 10);
  }
};

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(int item) const { return item % 2 != 0; }
};

struct mark_segment {
  int* out;

  IMPEL_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t /*rank*/,
                                    std::int64_t position) const {
    out[position] = static_cast<int>(segment);
  }
};

/// Too large to be a kernel's argument.
struct look_up {
  int table[1200];

  IMPEL_HOST_DEVICE int operator()(int item) const { return table[item]; }
};

void streaming(int* first, int* last, int* other, int* out, const look_up& table) {
  impel::transform(policy, first, last, out, table);
  impel::gather(policy, first, last, other, out);
  impel::copy_if(policy, first, last, out, is_odd{});
  impel::inclusive_scan(policy, first, last, out);
  impel::inclusive_scan_by_key(policy, first, last, other, out);
  impel::reduce_by_key(policy, first, last, other, out, out);
}

double folding(int* first, int* last, int* out, const double* reals) {
  impel::histogram(policy, first, last, out, out + 100);
  return impel::reduce(policy, first, last) + *impel::find(policy, first, last, 1) +
         impel::sum(policy, reals, reals + (last - first));
}

void ordering(int* first, int* last, int* other, int* out) {
  impel::sort(policy, first, last);
  impel::sort(policy, first, last, by_tens{});
  impel::sort_by_key(policy, first, last, other, by_tens{});
  impel::sort_by(policy, first, last, by_sign_and_tens{});
  impel::top_k(policy, first, last, 10, out);
  impel::set_union(policy, first, last, other, other + 100, out);
  impel::lower_bound(policy, first, last, other, other + 100, out);
}

void segmented(int* first, int* last, const int* offsets, int* out) {
  impel::segmented_reduce(policy, first, last, offsets, offsets + 100, out);
  impel::segmented_scan(policy, first, last, offsets, offsets + 100, out);
  impel::segmented_sort(policy, first, last, offsets, offsets + 100);
  impel::segmented_top_k(policy, first, last, offsets, offsets + 100, 4, out, out);
  impel::for_each_segment_item(policy, offsets, offsets + 100, mark_segment{out});
}

void hashing(int* first, int* last, int* other, int* out) {
  impel::group_reduce(policy, first, last, other, out, out);
  impel::distinct(policy, first, last, out);
  impel::scatter_reduce(policy, first, last, other, out);
  impel::join(policy, first, last, other, other + 100, out, out);
  impel::semi_join(policy, first, last, other, other + 100, out);
}

}  // namespace every_kernel
