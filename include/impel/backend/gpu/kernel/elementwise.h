// bulk and copy.
#pragma once

#include "../../common/permuted_copy.h"
#include "../block/aligned_view.h"
#include "../call/transfer.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Gives each thread `width` neighbouring items, `groups` times, where the range is long and
/// aligned; else single items, a block's width apart.
template <class Step>
struct elementwise_kernel {
  static constexpr int max_threads = tuning::element_threads;
  static constexpr int groups = Step::width >= 8   ? 1
                                : Step::width == 1 ? 4
                                                   : tuning::element_groups;
  static constexpr int full_tile = max_threads * groups * Step::width;
  using shared = no_shared;

  Step step;
  length count;
  int tile;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    const index_t n = count.get();
    IMPEL_UNROLL_BY(1)
    for (index_t block = block_index(); block * tile < n; block += block_count()) {
      const auto size = static_cast<int>(lesser<index_t>(tile, n - block * tile));
      if constexpr (Step::has_groups) {
        if (size == full_tile && step.is_aligned()) {
          step.template run_groups<groups>(block * full_tile +
                                           index_t{thread_index()} * Step::width);
          continue;
        }
      }
      step.run_singly(block * tile, size);
    }
  }
};

template <class Step>
void launch_elementwise(context& call, length count, const Step& step) {
  using kernel = elementwise_kernel<Step>;
  if (count.bound == 0) return;
  const index_t filling = tuning::element_threads_per_multiprocessor * call.multiprocessors();
  const int tile =
      count.bound >= filling * kernel::groups ? kernel::full_tile : kernel::max_threads;
  const index_t most = count.actual
                           ? tuning::looping_blocks_per_multiprocessor * call.multiprocessors()
                           : gpu::most_blocks(kernel::max_threads);
  const index_t blocks = lesser(divide_up(count.bound, tile), most);
  gpu::launch(call, {blocks, kernel::max_threads}, kernel{step, count, tile});
}

/// Groups gain nothing for huge elements, and would repeat code that is slow to compile.
template <class In>
inline constexpr bool suits_groups = !is_huge_type<decltype(std::declval<const In&>()[0])>;

template <class In, class Function>
struct bulk_step {
  static constexpr int width = group_width<In>;
  static constexpr bool has_groups = suits_groups<In>;
  In in;
  Function function;

  IMPEL_DEVICE bool is_aligned() const { return alignment<width>::holds(in); }

  template <int Groups>
  IMPEL_DEVICE IMPEL_INLINE void run_groups(index_t first) const {
    const auto& aligned = alignment<width>::assume(in);
    IMPEL_UNROLL
    for (int k = 0; k < Groups * width; ++k)
      visit(aligned[first + gpu::group_offset<width, tuning::element_threads>(k)]);
  }

  IMPEL_DEVICE IMPEL_INLINE void run_singly(index_t start, int size) const {
    IMPEL_UNROLL_BY(2)
    for (int i = thread_index(); i < size; i += tuning::element_threads) visit(in[start + i]);
  }

  template <class Element>
  IMPEL_DEVICE IMPEL_INLINE void visit(Element&& element) const {
    (void)function(element);
  }
};

/// The type that holds an element once it is read: a tuple of references would read nothing.
template <class Element, class = void>
struct loaded {
  using type = Element;
};
template <template <class...> class Tuple, class... Elements>
struct loaded<Tuple<Elements...>, tuples::if_tuple<Tuple<Elements...>>> {
  using type = tuple<typename loaded<plain_t<Elements>>::type...>;
};

template <class Element>
using loaded_t = typename loaded<plain_t<Element>>::type;

template <class In, class Out>
struct copy_step {
  /// An orderly map's accesses coalesce only if neighbouring lanes have neighbouring items.
  static constexpr int width = is_permuted<In> || is_permuted<Out> ? 1 : group_width<In, Out>;
  static constexpr bool has_groups = suits_groups<In>;
  In in;
  Out out;

  IMPEL_DEVICE bool is_aligned() const {
    return alignment<width>::holds(in) && alignment<width>::holds(out);
  }

  template <int Groups>
  IMPEL_DEVICE IMPEL_INLINE void run_groups(index_t first) const {
    using item = loaded_t<decltype(in[0])>;
    const auto& from = alignment<width>::assume(in);
    const auto& to = alignment<width>::assume(out);
    if constexpr (is_light<item>) {
      bare_optional<item> items[Groups * width];
      IMPEL_UNROLL
      for (int k = 0; k < Groups * width; ++k) items[k].set(from[first + offset(k)]);
      IMPEL_UNROLL
      for (int k = 0; k < Groups * width; ++k)
        detail::assign(to[first + offset(k)], items[k].value);
    } else {
      IMPEL_UNROLL_BY(1)
      for (int k = 0; k < Groups * width; ++k)
        detail::assign(to[first + offset(k)], from[first + offset(k)]);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void run_singly(index_t start, int size) const {
    using item = loaded_t<decltype(in[0])>;
    if constexpr (is_light<item> && width > 1) {
      gpu::across_block<4>(
          size, [&](int i) { return item(in[start + i]); },
          [&](int i, item& value) { detail::assign(out[start + i], value); });
    } else {
      IMPEL_UNROLL_BY(1)
      for (int i = thread_index(); i < size; i += block_size())
        detail::assign(out[start + i], in[start + i]);
    }
  }

  IMPEL_DEVICE static constexpr int offset(int k) {
    return gpu::group_offset<width, tuning::element_threads>(k);
  }
};

template <class In, class Function>
void run_bulk(context& call, In in, length count, Function function) {
  gpu::launch_elementwise(call, count, bulk_step<In, Function>{in, function});
}

template <class In, class Out>
void run_copy(context& call, In in, length count, Out out) {
  if (!gpu::copy_without_kernel(call, in, count, out)) {
    gpu::launch_elementwise(call, count, copy_step<In, Out>{in, out});
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
