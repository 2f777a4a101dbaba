// Filters, groups and aggregates batches of sales on four streams. The host never learns how many
// rows pass or how many groups they make, so it never waits, and one stream's copies overlap the
// others' kernels. For the same reason a batch's work can be replayed as a graph.
#pragma once

#include <impel/async.h>

#include <deque>

#include "sales.h"
#include "stream.h"

namespace example {

/// One stream, and the memory for one batch.
struct query_lane {
  explicit query_lane(std::ptrdiff_t rows) : batch(rows), large(rows), sums(rows) {}

  void upload(const sales& table, int number) {
    const std::ptrdiff_t start = number * table.rows;
    impel::copy_n(queue.policy(), table.products.begin() + start, table.rows,
                  batch.products.begin());
    impel::copy_n(queue.policy(), table.cents.begin() + start, table.rows, batch.cents.begin());
  }

  template <class Policy>
  impel::async::event ask(const Policy& policy, answer* result) {
    namespace async = impel::async;
    const auto rows = static_cast<std::ptrdiff_t>(batch.cents.size());

    const auto all = impel::make_zip_iterator(batch.products.begin(), batch.cents.begin());
    const auto kept = impel::make_zip_iterator(large.products.begin(), large.cents.begin());
    const auto kept_end = async::copy_if(policy, all, all + rows, kept, is_large_sale{});
    const auto kept_rows = async::at_most(async::distance(policy, kept, kept_end), rows);

    async::sort_by_key(policy, large.products.begin(), kept_rows, large.cents.begin());
    const auto ends =
        async::reduce_by_key(policy, large.products.begin(), kept_rows, large.cents.begin(),
                             sums.products.begin(), sums.cents.begin());
    const auto products = async::distance(policy, sums.cents.begin(), ends.second());

    const auto ranked = impel::make_zip_iterator(sums.cents.begin(), sums.products.begin());
    const auto best = async::max_element(policy, ranked, async::at_most(products, rows));
    async::copy_n(policy, best, 1,
                  impel::make_zip_iterator(&result->best_cents, &result->best_product));
    return async::fill_n(policy, &result->products, 1, products);
  }

  columns batch;
  columns large;
  columns sums;
  stream queue;
};

/// A lane's question as one launch. Launches are most of what a short batch costs.
class recorded_question {
 public:
  explicit recorded_question(query_lane& lane)
      : lane_(lane),
        graph_(lane.queue, [this] { lane_.ask(lane_.queue.policy(), latest_.data().get()); }) {}

  void ask(answer* result) const {
    graph_.launch();
    impel::copy_n(lane_.queue.policy(), latest_.begin(), 1, result);
  }

 private:
  query_lane& lane_;
  impel::device_vector<answer> latest_ = impel::device_vector<answer>(1);
  graph graph_;
};

class query {
 public:
  explicit query(sales& table) : table_(table) {
    while (lanes_.size() < 4) questions_.emplace_back(lanes_.emplace_back(table.rows));
  }

  /// Returns with the work for every batch on its stream.
  void start() {
    for (int number = 0; number < table_.batches; ++number) {
      const std::size_t lane = static_cast<std::size_t>(number) % lanes_.size();
      lanes_[lane].upload(table_, number);
      questions_[lane].ask(impel::raw_pointer_cast(table_.answers.data()) + number);
    }
  }

  /// Returns with the answers in the table.
  void wait() const {
    for (const query_lane& lane : lanes_) lane.queue.wait();
  }

 private:
  sales& table_;
  std::deque<query_lane> lanes_;
  std::deque<recorded_question> questions_;
};

}  // namespace example
