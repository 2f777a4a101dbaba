// Floating-point keys as the integers that rocPRIM sorts in their place, since it would order NaNs
// by their bits, with the negative ones first.
#pragma once

#include "../common/search_steps.h"
#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

/// A key's rank is its radix_bits, from which it can be made again unless it is a zero or a NaN.
/// Those are set aside in their order, which is also their order after a stable sort.
template <class Key>
class float_ranks {
  using bits = radix_bits_t<Key>;
  static constexpr auto sign = static_cast<bits>(bits{1} << (8 * sizeof(Key) - 1));
  static constexpr bits zero_rank = sign;
  static constexpr auto nan_rank = static_cast<bits>(~bits{0});

 public:
  struct rank_of {
    IMPEL_HOST_DEVICE IMPEL_INLINE bits operator()(bits raw) const {
      bare_optional<Key> key;
      detail::copy_bytes(key, raw);
      return detail::radix_bits(key.value);
    }
  };

  struct has_rank {
    bits rank;

    IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(bits raw) const {
      return rank_of{}(raw) == rank;
    }
  };

  /// Where the zeros start among sorted ranks, and then the NaNs.
  struct run_start {
    const bits* ranks;
    index_t size;
    bool descending;

    IMPEL_HOST_DEVICE index_t operator()(index_t which) const {
      const bits rank = which == 0 ? bits{zero_rank} : bits{nan_rank};
      return detail::first_where(index_t{0}, size, [&](index_t i) {
        return descending ? ranks[i] <= rank : ranks[i] >= rank;
      });
    }
  };

  struct key_of {
    const bits* zeros;
    reversed<bits*> nans;
    const index_t* starts;

    IMPEL_HOST_DEVICE IMPEL_INLINE bits operator()(bits rank, index_t position) const {
      if (rank == zero_rank) return zeros[position - starts[0]];
      if (rank == nan_rank) return nans[position - starts[1]];
      return static_cast<bits>(rank > sign ? rank - sign : sign | (sign - rank));
    }
  };

  float_ranks(context& call, bits* keys, length count)
      : call_(call), keys_(keys), count_(count), aside_(call, count.bound), starts_(call, 2) {
    amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
      return ::rocprim::partition_three_way(room, bytes, amd::reader(keys), aside_.data(),
                                            amd::writer<bits>(nans()), amd::writer<bits>(no_view{}),
                                            amd::writer<index_t>(no_view{}), size_of(count),
                                            has_rank{zero_rank}, has_rank{nan_rank}, stream);
    });
  }

  void write_to(bits* ranks) const {
    gpu::run_copy(call_, detail::map_view(rank_of{}, keys_), count_, ranks);
  }

  /// Writes the keys in the order of `ranks`, which may lie in the keys' own memory.
  void restore_from(bits* ranks, bool descending) const {
    gpu::run_copy(call_, detail::map_view(run_start{ranks, count_.bound, descending}, indices{}), 2,
                  starts_.data());
    gpu::run_copy(call_,
                  detail::map_view(key_of{aside_.data(), nans(), starts_.data()}, ranks, indices{}),
                  count_, keys_);
  }

 private:
  reversed<bits*> nans() const { return {aside_.data() + count_.bound}; }

  context& call_;
  bits* keys_;
  length count_;
  /// The zeros from the front, and the NaNs from the back.
  scratch<bits, context> aside_;
  scratch<index_t, context> starts_;
};

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
