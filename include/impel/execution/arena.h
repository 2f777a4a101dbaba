// Scratch memory cut from one block that the caller owns.
#pragma once

#include "../core/error.h"
#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A stack of blocks. It goes on counting past its end, so that a call can learn all that it needs.
class arena {
 public:
  /// Every block is aligned to this, and a multiple of it long.
  static constexpr std::size_t granule = 256;

  /// An arena with no memory, under which calls only measure.
  arena() : is_query_(true) {}

  /// Null memory has no room, whatever `bytes` says.
  arena(void* memory, std::size_t bytes) {
    if (memory == nullptr) return;
    size_ = bytes;
    start_ = reinterpret_cast<std::uintptr_t>(align_up(memory, granule));
    skipped_ = start_ - reinterpret_cast<std::uintptr_t>(memory);
  }

  /// The block is real only if `overflows()` is false afterwards.
  void* take(std::size_t bytes) {
    const std::uintptr_t block = start_ + used_;
    used_ += round_up(bytes, granule);
    ++blocks_;
    peak_ = larger(peak_, needed());
    return reinterpret_cast<void*>(block);
  }

  /// A block that is not the last taken stays in use until all are back.
  void give_back(void* block, std::size_t bytes) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) - start_;
    if (offset + round_up(bytes, granule) == used_) used_ = offset;
    if (--blocks_ == 0) used_ = 0;
  }

  bool is_query() const { return is_query_; }
  bool overflows() const { return needed() > size_; }
  std::size_t size() const { return size_; }
  std::size_t needed() const { return skipped_ + used_; }
  std::size_t peak() const { return peak_; }

  /// `need` says who needs `bytes`, and how surely.
  IMPEL_COLD bad_alloc too_small(const std::string& need, std::size_t bytes) const {
    return bad_alloc("impel: " + need + " " + std::to_string(bytes) +
                     " bytes of workspace, and was given " + std::to_string(size_) +
                     "; impel::workspace_size gives a size that is enough");
  }

 private:
  // Never 0, since primitives take a null block for none.
  std::uintptr_t start_ = granule;
  std::size_t skipped_ = 0;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
  int blocks_ = 0;
  bool is_query_ = false;
};

}  // namespace detail
IMPEL_NAMESPACE_END
