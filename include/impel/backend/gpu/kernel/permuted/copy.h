// permuted_copy: chooses between the plain kernel and the binning ones.
#pragma once

#include "../elementwise.h"
#include "binned.h"
#include "plain.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Throws bad_alloc only before it has written.
///
/// The plain kernel follows the sample and reads its length from the plan. So a call that waits
/// pays for nothing else under an orderly map, and takes scratch only once it knows the plan.
template <class Copy>
void copy_by_plan(context& call, const Copy& copy, length count) {
  using sampler = map_sample_kernel<Copy>;
  const int head_blocks = tuning::unsampled_blocks_per_multiprocessor * call.multiprocessors();
  const index_t head = index_t{head_blocks} * sampler::head_tile;
  const index_t rest = count.bound - head;
  const index_t batch =
      divide_up(rest, divide_up(rest, tuning::region_batch_kib_per_multiprocessor * 1024 *
                                          call.multiprocessors() / (Copy::element_bytes + 4)));
  const Copy later = copy + head;
  const zeroed_scratch zeros(
      call, sizeof(region_plan) + tile_states<map_facts>::bytes_for(sampler::windows));
  auto* plan = zeros.as<region_plan>();
  const auto sample_and_copy = [&](int* regions) {
    gpu::launch(call, {sampler::windows + head_blocks + 1, sampler::max_threads},
                sampler{copy,
                        head,
                        count,
                        batch,
                        call.cache_bytes(),
                        plan,
                        regions,
                        {reinterpret_cast<std::uint64_t*>(plan + 1), false}});
    gpu::copy_plainly(call, later, {rest, &plan->plain_items});
  };

  int regions = 0;
  if (call.waits()) {
    context::result_slot<int> slot(call);
    sample_and_copy(slot.sink().place);
    if ((regions = slot.take()) == 0) return;
  } else {
    sample_and_copy(nullptr);
  }
  try {
    region_binner<Copy>(call, batch).run(later, rest, plan, regions);
  } catch (const std::bad_alloc&) {
    gpu::copy_plainly(call, later, {rest, &plan->binned_items});
  }
}

template <class Context, class In, class Out, class Flags, if_derived<Context, context> = 0>
void run_permuted_copy(Context& call, In in, length count, Out out, Flags flags) {
  if constexpr (can_bin_gather<In> || gpu::can_bin_scatter<In, Out>()) {
    using copy = permuted_copy<In, Out, Flags>;
    if (count.bound == 0) return;
    // Unless it waits, a call launches every kernel, which a shorter one would feel.
    const index_t least = tuning::least_binned_per_multiprocessor * (call.waits() ? 1 : 4);
    if (count.bound >= least * call.multiprocessors() &&
        count.bound * copy::element_bytes >= call.cache_bytes() && call.has_spare_scratch()) {
      try {
        return gpu::copy_by_plan(call, copy{in, out, flags}, count);
      } catch (const std::bad_alloc&) {
        // The plan only saves time.
      }
    }
    gpu::copy_plainly(call, copy{in, out, flags}, count);
  } else {
    detail::copy_where(call, in, count, out, flags);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
