// Where to cut each rank's sorted keys, so that every rank gets back as many as it has.
//
// Equal keys count as ordered by rank and position, so every cut is exact however often keys
// repeat. For each border between two ranks, a rank keeps a bracket around its cut. In each round
// all ranks offer keys from their brackets, and count their own keys that come before each offer.
#pragma once

#include "../backend/common/search_steps.h"
#include "exchange.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {

struct bracket {
  index_t low;
  index_t high;

  /// Whatever a faulty comparator has answered, the ends never cross.
  void raise(index_t least) { low = lesser(larger(low, least), high); }
  void lower(index_t most) { high = larger(lesser(high, most), low); }
};

template <class Key>
struct offer {
  rank_value<Key> key;
  /// First the key's position on the rank that offers it, and then this rank's count before it.
  index_t position = -1;
  /// Where that count lies. It is empty on the rank that offers the key.
  bracket search{};
  bool is_from_earlier_rank = false;

  IMPEL_HOST_DEVICE bool exists() const { return position >= 0; }
};

template <class Key>
struct filling_offers {
  const Key* keys;

  IMPEL_HOST_DEVICE void operator()(offer<Key>& made) const {
    if (made.exists()) made.key = rank_value<Key>::of(keys[made.position]);
  }
};

template <class Key, class Less>
struct counting_before_offers {
  const Key* keys;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(offer<Key>& made) const {
    if (!made.exists()) return;
    const Key& key = made.key.get();
    const bracket range = made.search;
    made.position = made.is_from_earlier_rank
                        ? detail::first_where(range.low, range.high,
                                              not_before<const Key*, Key, Less>{keys, key, less})
                        : detail::first_where(range.low, range.high,
                                              after<const Key*, Key, Less>{keys, key, less});
  }
};

IMPEL_KERNELS_BEGIN

template <class Worker, class Key, class Less>
class cut_search {
 public:
  cut_search(Worker& self, const Key* keys, index_t n, Less less)
      : self_(self), keys_(keys), size_(n), less_(less) {
    index_t total = 0;
    for (const index_t size : self.ranks.gather(&n)) targets_.push_back(total += size);
    targets_.pop_back();
    for (const index_t target : targets_)
      brackets_.push_back({larger<index_t>(0, target - (total - n)), lesser(n, target)});
  }

  stretches run() {
    while (narrow()) {
    }
    stretches cuts{0};
    // A faulty comparator may leave the cuts out of order, and no stretch may be negative.
    for (const bracket& cut : brackets_) cuts.push_back(larger(cuts.back(), cut.low));
    cuts.push_back(size_);
    return cuts;
  }

 private:
  /// Evenly spaced in each bracket, which therefore at least halves. Each rank's are shifted a
  /// little, so that ranks with similar keys do not all ask the same question.
  std::vector<offer<Key>> own_offers() {
    std::vector<offer<Key>> offers(brackets_.size() * per_border_);
    const auto slot_count = static_cast<index_t>(per_border_ * ranks_);
    for (std::size_t i = 0; i < offers.size(); ++i) {
      const bracket range = brackets_[i / per_border_];
      const auto slot = static_cast<index_t>(i % per_border_ * ranks_ + rank_);
      if (range.low < range.high)
        offers[i].position =
            range.low + (2 * slot + 1) * (range.high - range.low) / (2 * slot_count);
    }
    self_.update(offers, filling_offers<Key>{keys_});
    return offers;
  }

  /// Returns false once every rank knows its cuts.
  bool narrow() {
    const std::size_t per_rank = brackets_.size() * per_border_;
    std::vector<offer<Key>> offers = self_.ranks.gather(own_offers().data(), per_rank);
    bool is_open = false;
    for (std::size_t i = 0; i < offers.size(); ++i) {
      offer<Key>& made = offers[i];
      is_open = is_open || made.exists();
      made.is_from_earlier_rank = i / per_rank < rank_;
      made.search = i / per_rank == rank_ ? bracket{made.position, made.position}
                                          : brackets_[i % per_rank / per_border_];
    }
    if (!is_open) return false;

    self_.update(offers, counting_before_offers<Key, Less>{keys_, less_});
    std::vector<index_t> places(offers.size());
    for (std::size_t i = 0; i < offers.size(); ++i) places[i] = offers[i].position;
    self_.ranks.add_up(places.data(), places.size());

    for (std::size_t i = 0; i < offers.size(); ++i) {
      if (!offers[i].exists()) continue;
      const std::size_t border = i % per_rank / per_border_;
      const index_t count = offers[i].position;
      const bool is_own_and_before = i / per_rank == rank_ && places[i] < targets_[border];
      if (places[i] >= targets_[border]) brackets_[border].lower(count);
      if (places[i] <= targets_[border])
        brackets_[border].raise(count + (is_own_and_before ? 1 : 0));
    }
    return true;
  }

  Worker& self_;
  const Key* keys_;
  index_t size_;
  Less less_;
  std::size_t rank_ = self_.ranks.rank();
  std::size_t ranks_ = self_.ranks.size();
  /// About a thousand offers in all cost a round little more than its latency.
  std::size_t per_border_ =
      larger<std::size_t>(2, lesser<std::size_t>(1024 / (ranks_ * ranks_), 32));
  /// How many keys of all ranks lie before each border.
  std::vector<index_t> targets_;
  std::vector<bracket> brackets_;
};

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
