// The pool behind every pool resource.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "../mr/pool_options.h"
#include "../pointer_traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Raw pointers into a resource that the host can reach, for a pool's own lists.
template <class T, class Resource>
struct bookkeeping_allocator {
  using value_type = T;
  Resource* resource;

  explicit bookkeeping_allocator(Resource* source) : resource(source) {}

  template <class U>
  bookkeeping_allocator(const bookkeeping_allocator<U, Resource>& other)
      : resource(other.resource) {}

  T* allocate(std::size_t n) {
    return detail::pointer_with_address_of<T*>(resource->do_allocate(n * sizeof(T), alignof(T)));
  }

  void deallocate(T* memory, std::size_t n) {
    resource->do_deallocate(detail::pointer_with_address_of<typename Resource::pointer>(memory),
                            n * sizeof(T), alignof(T));
  }

  bool operator==(const bookkeeping_allocator& other) const { return resource == other.resource; }
  bool operator!=(const bookkeeping_allocator& other) const { return resource != other.resource; }
};

/// Keeps its lists in `Bookkeeper`'s memory and never touches `Upstream`'s, which may be a GPU's.
/// The lists are grown while allocating, so that deallocating cannot fail.
template <class Upstream, class Bookkeeper>
class block_pool : public mr::memory_resource<typename Upstream::pointer>,
                   private mr::validator2<Upstream, Bookkeeper> {
  using address = typename Upstream::pointer;

 public:
  static mr::pool_options get_default_options() {
    mr::pool_options options{};
    options.min_blocks_per_chunk = 16;
    options.min_bytes_per_chunk = 1024;
    options.max_blocks_per_chunk = std::size_t{1} << 20;
    options.max_bytes_per_chunk = std::size_t{1} << 30;
    options.smallest_block_size = mr::default_alignment;
    options.largest_block_size = std::size_t{1} << 20;
    options.alignment = mr::default_alignment;
    options.cache_oversized = true;
    options.cached_size_cutoff_factor = 16;
    options.cached_alignment_cutoff_factor = 16;
    return options;
  }

  block_pool(Upstream* upstream, Bookkeeper* bookkeeper, const mr::pool_options& options)
      : upstream_(upstream),
        options_(options),
        sizes_(books(bookkeeper)),
        chunks_(books(bookkeeper)),
        lent_(books(bookkeeper)),
        cached_(books(bookkeeper)) {
    if (!upstream || !bookkeeper)
      throw std::invalid_argument("impel: a pool needs its upstream resources; one is null");
    if (!options.validate())
      throw std::invalid_argument(
          "impel: these pool_options contradict one another; start from get_default_options()");
    if (options.alignment == 0)
      options_.alignment = lesser(mr::default_alignment, options.smallest_block_size);
    for (std::size_t i = 0; i <= class_of(options.largest_block_size); ++i)
      sizes_.push_back({list<address>(books(bookkeeper))});
  }

  block_pool(const block_pool&) = delete;
  block_pool& operator=(const block_pool&) = delete;

  ~block_pool() override { release(); }

  /// Gives all memory back to upstream, even what has not been deallocated.
  void release() {
    for (size_class& size : sizes_) {
      size.idle.clear();
      size.blocks = size.last_chunk_blocks = 0;
    }
    give_back(chunks_);
    give_back(lent_);
    give_back(cached_);
  }

  /// Gives back the memory that is not in use: cached blocks, and chunks whose blocks are all idle.
  void squeeze() {
    give_back(cached_);
    for (size_class& size : sizes_) {
      std::sort(size.idle.begin(), size.idle.end(),
                [](address a, address b) { return number_of(a) < number_of(b); });
    }
    const auto frees = [&](const piece& chunk) {
      if (!withdraw_blocks(chunk)) return false;
      upstream_->do_deallocate(chunk.start, chunk.bytes, chunk.alignment);
      return true;
    };
    chunks_.erase(std::remove_if(chunks_.begin(), chunks_.end(), frees), chunks_.end());
  }

  address do_allocate(std::size_t bytes, std::size_t alignment = mr::default_alignment) override {
    if (is_oversized(bytes, alignment))
      return lend_oversized(larger(bytes, std::size_t{1}), alignment);
    const std::size_t index = class_of(bytes);
    size_class& size = sizes_[index];
    if (size.idle.empty()) add_chunk(size, options_.smallest_block_size << index);
    const address block = size.idle.back();
    size.idle.pop_back();
    return block;
  }

  void do_deallocate(address memory, std::size_t bytes,
                     std::size_t alignment = mr::default_alignment) override {
    if (!is_oversized(bytes, alignment)) return sizes_[class_of(bytes)].idle.push_back(memory);
    const auto found = std::find_if(place_among_lent(memory), lent_.end(),
                                    [&](const piece& lent) { return lent.start == memory; });
    if (found == lent_.end()) return;  // release() has already taken it.
    const piece freed = *found;
    lent_.erase(found);
    if (options_.cache_oversized) return cached_.push_back(freed);
    upstream_->do_deallocate(freed.start, freed.bytes, freed.alignment);
  }

 private:
  using books = bookkeeping_allocator<char, Bookkeeper>;
  template <class T>
  using list = std::vector<T, bookkeeping_allocator<T, Bookkeeper>>;

  /// One allocation from upstream.
  struct piece {
    address start;
    std::size_t bytes;
    std::size_t alignment;
    std::size_t block_bytes = 0;  // Of a chunk.
  };

  struct size_class {
    list<address> idle;
    std::size_t blocks = 0;
    std::size_t last_chunk_blocks = 0;
  };

  template <class List>
  static void make_room(List& items, std::size_t n) {
    if (n > items.capacity()) items.reserve(detail::larger(n, 2 * items.capacity()));
  }

  bool is_oversized(std::size_t bytes, std::size_t alignment) const {
    return bytes > options_.largest_block_size || alignment > options_.alignment;
  }

  std::size_t class_of(std::size_t bytes) const {
    std::size_t index = 0;
    while ((options_.smallest_block_size << index) < bytes) ++index;
    return index;
  }

  static std::uintptr_t number_of(address memory) {
    return reinterpret_cast<std::uintptr_t>(pointer_traits<address>::get(memory));
  }

  static address block_of(const piece& chunk, std::size_t i) {
    const auto start = static_cast<rebound_pointer_t<address, char>>(chunk.start);
    return static_cast<address>(start + static_cast<std::ptrdiff_t>(i * chunk.block_bytes));
  }

  /// Takes a chunk's blocks off their sorted list, if all are there. Pointers that are handles may
  /// share a number, so only `==` tells that a block is the chunk's.
  bool withdraw_blocks(const piece& chunk) {
    size_class& size = sizes_[class_of(chunk.block_bytes)];
    const std::size_t blocks = chunk.bytes / chunk.block_bytes;
    const auto first = std::partition_point(size.idle.begin(), size.idle.end(), [&](address idle) {
      return number_of(idle) < number_of(chunk.start);
    });
    auto next = first;
    for (std::size_t i = 0; i < blocks; ++i, ++next) {
      const address block = block_of(chunk, i);
      const auto found = std::find_if(next, size.idle.end(), [&](address idle) {
        return idle == block || number_of(idle) != number_of(block);
      });
      if (found == size.idle.end() || !(*found == block)) return false;
      std::iter_swap(next, found);
    }
    size.idle.erase(first, next);
    size.blocks -= blocks;
    return true;
  }

  /// When upstream runs out, idle memory goes back to it and the request is made once more.
  piece take(std::size_t bytes, std::size_t alignment) {
    try {
      return {upstream_->do_allocate(bytes, alignment), bytes, alignment};
    } catch (const std::bad_alloc&) {
      const std::size_t held = cached_.size() + chunks_.size();
      squeeze();
      if (chunks_.size() == held) throw;
    }
    return {upstream_->do_allocate(bytes, alignment), bytes, alignment};
  }

  void give_back(list<piece>& pieces) {
    for (const piece& each : pieces)
      upstream_->do_deallocate(each.start, each.bytes, each.alignment);
    pieces.clear();
  }

  /// Each chunk of a size is half as large again as the last, within the options' limits.
  void add_chunk(size_class& size, std::size_t block_bytes) {
    const std::size_t least =
        larger(options_.min_blocks_per_chunk, divide_up(options_.min_bytes_per_chunk, block_bytes));
    const std::size_t most =
        lesser(options_.max_blocks_per_chunk, options_.max_bytes_per_chunk / block_bytes);
    const std::size_t wanted =
        detail::larger(least, detail::divide_up(3 * size.last_chunk_blocks, 2));
    const std::size_t blocks = larger(lesser(wanted, most), std::size_t{1});
    make_room(chunks_, chunks_.size() + 1);
    make_room(size.idle, size.blocks + blocks);
    chunks_.push_back(take(blocks * block_bytes, options_.alignment));
    size.blocks += blocks;
    size.last_chunk_blocks = blocks;
    chunks_.back().block_bytes = block_bytes;
    for (std::size_t i = blocks; i-- > 0;) size.idle.push_back(block_of(chunks_.back(), i));
  }

  address lend_oversized(std::size_t bytes, std::size_t alignment) {
    make_room(lent_, lent_.size() + 1);
    make_room(cached_, cached_.size() + lent_.size() + 1);
    const auto best = smallest_cached_for(bytes, alignment);
    const bool is_cached = best != cached_.end();
    const piece chosen = is_cached ? *best : take(bytes, alignment);
    if (is_cached) cached_.erase(best);
    lent_.insert(place_among_lent(chosen.start), chosen);
    return chosen.start;
  }

  auto smallest_cached_for(std::size_t bytes, std::size_t alignment) {
    auto best = cached_.end();
    for (auto each = cached_.begin(); each != cached_.end(); ++each) {
      const bool serves = each->bytes >= bytes && each->alignment >= alignment &&
                          each->bytes / bytes < options_.cached_size_cutoff_factor &&
                          each->alignment / alignment < options_.cached_alignment_cutoff_factor;
      if (serves && (best == cached_.end() || each->bytes < best->bytes)) best = each;
    }
    return best;
  }

  auto place_among_lent(address memory) {
    return std::partition_point(lent_.begin(), lent_.end(), [&](const piece& lent) {
      return number_of(lent.start) < number_of(memory);
    });
  }

  Upstream* upstream_;
  mr::pool_options options_;
  list<size_class> sizes_;
  list<piece> chunks_;
  list<piece> lent_;  // Oversized and in use, in order of address.
  list<piece> cached_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
