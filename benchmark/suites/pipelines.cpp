// The two pipelines of examples/pipelines/, and the same jobs in Thrust with a caching allocator.
// A size is the number of items in a batch, and a time is that of all the batches or steps.
#include "../../examples/pipelines/particles.h"
#include "../../examples/pipelines/query.h"
#include "../harness/harness.h"

#ifdef BENCH_CACHING_ALLOCATOR
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/extrema.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/tuple.h>

#include "../harness/library.h"
#endif

namespace bench {
namespace {

using example::query_lane;
using question = std::function<void(example::answer*)>;

template <class Vector>
auto* raw(Vector& vector) {
  return impel::raw_pointer_cast(vector.data());
}

int repeats_for(std::size_t n) { return n > std::size_t{1} << 20U ? 8 : 64; }

#ifdef BENCH_CACHING_ALLOCATOR

struct is_large_sale {
  template <class Sale>
  BENCH_HOST_DEVICE bool operator()(const Sale& sale) const {
    return thrust::get<1>(sale) >= 5000;
  }
};

// Each stream has its own cache, so that par_nosync is safe.
template <bool Waits>
auto policy_on(const example::stream& stream) {
  static std::map<const void*, caching_allocator> caches;
  caching_allocator& cache = caches[stream.handle()];
  if constexpr (Waits) {
    return thrust::cuda::par(cache).on(stream.handle());
  } else {
    return thrust::cuda::par_nosync(cache).on(stream.handle());
  }
}

void ask(query_lane& lane, example::answer* result) {
  const auto policy = policy_on<false>(lane.queue);
  const auto rows = static_cast<std::ptrdiff_t>(lane.batch.cents.size());
  u32* const products = raw(lane.large.products);
  u32* const cents = raw(lane.large.cents);
  const auto all = thrust::make_zip_iterator(raw(lane.batch.products), raw(lane.batch.cents));
  const auto large = thrust::make_zip_iterator(products, cents);
  const auto kept = thrust::copy_if(policy, all, all + rows, large, is_large_sale{}) - large;
  thrust::sort_by_key(policy, products, products + kept, cents);
  const auto ends = thrust::reduce_by_key(policy, products, products + kept, cents,
                                          raw(lane.sums.products), raw(lane.sums.cents));
  result->products = ends.second - raw(lane.sums.cents);
  const auto ranked = thrust::make_zip_iterator(raw(lane.sums.cents), raw(lane.sums.products));
  const auto best = thrust::max_element(policy, ranked, ranked + result->products);
  thrust::copy_n(policy, best, 1,
                 thrust::make_zip_iterator(&result->best_cents, &result->best_product));
}

// Calls that wait cannot be captured.
template <bool Graphs>
question question_on(query_lane& lane) {
  return [&lane](example::answer* result) { ask(lane, result); };
}

template <bool Waits>
std::function<void()> stepper(example::particle_box& box, const example::stream& stream) {
  return [&box, policy = policy_on<Waits>(stream)] {
    const auto n = static_cast<std::ptrdiff_t>(box.particles.size());
    u32* const cells = raw(box.cells);
    thrust::transform(policy, raw(box.particles), raw(box.particles) + n, cells,
                      example::move_and_bin{box.side_bits});
    thrust::stable_sort_by_key(policy, cells, cells + n, raw(box.particles));
    const thrust::counting_iterator<u32> cell(0);
    thrust::lower_bound(policy, cells, cells + n, cell,
                        cell + static_cast<std::ptrdiff_t>(box.starts.size()), raw(box.starts));
  };
}

#else

template <bool Graphs>
question question_on(query_lane& lane) {
  if constexpr (Graphs) {
    const auto recorded = std::make_shared<example::recorded_question>(lane);
    return [recorded](example::answer* result) { recorded->ask(result); };
  } else {
    return [&lane](example::answer* result) { lane.ask(lane.queue.policy(), result); };
  }
}

template <bool Waits>
std::function<void()> stepper(example::particle_box& box, const example::stream& stream) {
  const auto recorded = std::make_shared<example::recorded_step>(box, stream);
  return [recorded] { recorded->step.launch(); };
}

#endif

/// A lane's next upload is queued as soon as its last query is, so the copies overlap the kernels
/// even of a library that waits. Without `Uploads`, each lane asks about one batch again and again.
template <bool Uploads, bool Graphs>
u64 sales_query(timer& clock, const workload& work) {
  constexpr int lane_count = 4;
  const int batches = repeats_for(work.n);
  example::sales table(batches, static_cast<std::ptrdiff_t>(work.n));
  std::deque<query_lane> lanes;
  std::vector<question> questions;
  while (lanes.size() < lane_count)
    questions.push_back(question_on<Graphs>(lanes.emplace_back(table.rows)));
  const auto lane_of = [&](int batch) -> query_lane& {
    return lanes[static_cast<std::size_t>(batch % lane_count)];
  };
  const auto upload_first = [&] {
    for (int batch = 0; batch < lane_count; ++batch) lane_of(batch).upload(table, batch);
  };
  const auto wait = [&] {
    for (const query_lane& lane : lanes) lane.queue.wait();
  };

  upload_first();
  wait();
  clock.measure([&] {
    if (Uploads) upload_first();
    for (int batch = 0; batch < batches; ++batch) {
      questions[static_cast<std::size_t>(batch % lane_count)](raw(table.answers) + batch);
      if (Uploads && batch + lane_count < batches) lane_of(batch).upload(table, batch + lane_count);
    }
    wait();
  });

  u64 sum = 0;
  for (const example::answer each : table.answers) {
    sum = ((sum * 31 + static_cast<u64>(each.products)) * 31 + each.best_cents) * 31 +
          each.best_product;
  }
  return sum;
}

template <bool PeerWaits>
u64 particle_steps(timer& clock, const workload& work) {
  example::particle_box box(work.n);
  const example::stream stream;
  const std::function<void()> step = stepper<PeerWaits>(box, stream);
  clock.measure(
      [&] {
        impel::tabulate(box.particles.begin(), box.particles.end(), example::scattered_particle{});
      },
      [&] {
        for (int done = 0; done < repeats_for(work.n); ++done) step();
        stream.wait();
      });
  const impel::counting_iterator<u64> weight(1);
  return impel::inner_product(box.starts.begin(), box.starts.end(), weight, u64{0});
}

const bool added = add_rows({{"query", sales_query<true, true>},
                             {"query:no_graph", sales_query<true, false>},
                             {"query:no_copies", sales_query<false, true>},
                             {"particles", particle_steps<true>},
                             {"particles:peer_nosync", particle_steps<false>}});

}  // namespace
}  // namespace bench
