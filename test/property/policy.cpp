#include "policy.h"

#include <impel/device_free.h>
#include <impel/device_malloc.h>

#include "machine.h"

namespace property {
namespace {

/// Hands out odd addresses, since an allocator of bytes promises no more. It refuses in both ways.
void* take(void* /*owner*/, std::size_t bytes) {
  if (machine::allocator_fuse.burn()) {
    if (bytes % 3 == 0) return nullptr;
    throw std::bad_alloc();
  }
  return impel::device_malloc<char>(bytes + 1).get() + 1;
}

void give_back(void* /*owner*/, void* memory, std::size_t /*bytes*/) {
  impel::device_free(impel::device_ptr<char>(static_cast<char*>(memory) - 1));
}

impel::detail::scratch_source source_in(impel::detail::arena_allocator& space) {
  using impel::detail::arena_allocator;
  return {&space,
          [](void* owner, std::size_t bytes) -> void* {
            return static_cast<arena_allocator*>(owner)->allocate(bytes);
          },
          [](void* owner, void* memory, std::size_t bytes) {
            static_cast<arena_allocator*>(owner)->deallocate(static_cast<char*>(memory), bytes);
          },
          arena_of(space, test::is_gpu)};
}

}  // namespace

size_query::size_query(const policy& measured) : policy_(measured) {
  policy_.allocator = source_in(arena_);
}

std::size_t size_query::answer() const {
  return arena_.peak() == 0 ? 0 : arena_.peak() + impel::detail::arena::granule;
}

#ifdef IMPEL_TEST_THREAD_POOL
void policy::fork_join(int count, impel::thread_task task) const {
  if (tasks == policy_options::schedule::at_once) return test::policy().fork_join(count, task);
  const int first = tasks == policy_options::schedule::one_task ? count - 1 : 0;
  for (int index = count - 1; index >= first; --index) task(index);
}
#endif

live_policy::live_policy(const policy_options& options) {
  policy_.settings.is_deterministic = options.is_deterministic;
  if (options.has_allocator) policy_.allocator = {nullptr, take, give_back};
#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
  policy_.settings.waits = options.waits;
  if (!options.has_stream) return;
  impel::detail::gpu::check(
      IMPEL_GPU(StreamCreateWithFlags)(&policy_.settings.stream, IMPEL_GPU(StreamNonBlocking)));
#else
  policy_ = policy_.with_threads(options.threads).with_grain(options.grain);
#endif
#ifdef IMPEL_TEST_THREAD_POOL
  policy_.tasks = options.tasks;
#endif
}

live_policy::~live_policy() {
#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
  if (policy_.settings.stream == nullptr) return;
  impel::detail::gpu::discard(IMPEL_GPU(StreamDestroy)(policy_.settings.stream));
#endif
}

/// At an odd address, and against the end of its allocation.
void live_policy::use_workspace(std::size_t bytes) {
  memory_ = test::vector<char>(bytes + 1, impel::no_init);
  workspace_ = impel::workspace(impel::raw_pointer_cast(memory_.data()) + 1, bytes);
  policy_.allocator = source_in(workspace_);
}

void live_policy::wait([[maybe_unused]] bool after_failure) const {
#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
  if (policy_.settings.waits && !after_failure) return;
  impel::detail::gpu::check(IMPEL_GPU(StreamSynchronize)(policy_.settings.stream));
#endif
}

}  // namespace property
