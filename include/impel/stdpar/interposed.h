// What --hipstdpar-interpose-alloc puts in place of the host's allocation functions. The memory is
// still the C library's, so code that was compiled without the option can free it.
#pragma once

#if defined(__HIPSTDPAR_INTERPOSE_ALLOC__) && !defined(__HIPSTDPAR_INTERPOSE_ALLOC_V1__)
#error \
    "Impel needs a later clang for --hipstdpar-interpose-alloc: use clang 22, or run with HSA_XNACK=1 and without the option."
#endif

#include <malloc.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <new>

#include "shared_pages.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names.
extern "C" {

// The compiler turns these into the C library's own.
void* __hipstdpar_hidden_memalign(std::size_t alignment, std::size_t bytes) noexcept;
void __hipstdpar_hidden_free(void* memory) noexcept;
void* __hipstdpar_hidden_mmap(void* hint, std::size_t bytes, int protection, int flags, int file,
                              off_t offset) noexcept;
int __hipstdpar_hidden_munmap(void* memory, std::size_t bytes) noexcept;

#define IMPEL_INTERPOSED(result, name) __attribute__((used)) inline result __hipstdpar_##name

IMPEL_INTERPOSED(void*, aligned_alloc)(std::size_t alignment, std::size_t bytes) noexcept {
  void* const memory = __hipstdpar_hidden_memalign(alignment, bytes);
  impel::detail::stdpar::shared_pages::share(memory, bytes);
  return memory;
}

IMPEL_INTERPOSED(void*, malloc)(std::size_t bytes) noexcept {
  return __hipstdpar_aligned_alloc(alignof(std::max_align_t), bytes);
}

// Neighbours may share its pages, so they stay shared until they are unmapped.
IMPEL_INTERPOSED(void, free)(void* memory) noexcept { __hipstdpar_hidden_free(memory); }

IMPEL_INTERPOSED(void*, realloc)(void* old, std::size_t bytes) noexcept {
  void* const memory = old && bytes == 0 ? nullptr : __hipstdpar_malloc(bytes);
  if (!old || (!memory && bytes != 0)) return memory;
  if (memory) std::memcpy(memory, old, impel::detail::lesser(bytes, malloc_usable_size(old)));
  __hipstdpar_free(old);
  return memory;
}

IMPEL_INTERPOSED(void*, realloc_array)(void* old, std::size_t count, std::size_t size) noexcept {
  std::size_t bytes = 0;
  if (!__builtin_mul_overflow(count, size, &bytes)) return __hipstdpar_realloc(old, bytes);
  errno = ENOMEM;
  return nullptr;
}

IMPEL_INTERPOSED(void*, calloc)(std::size_t count, std::size_t size) noexcept {
  void* const memory = __hipstdpar_realloc_array(nullptr, count, size);
  return memory ? std::memset(memory, 0, count * size) : nullptr;
}

IMPEL_INTERPOSED(int, posix_aligned_alloc)
(void** result, std::size_t alignment, std::size_t bytes) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* const memory = __hipstdpar_aligned_alloc(alignment, bytes);
  if (!memory) return ENOMEM;
  *result = memory;
  return 0;
}

IMPEL_INTERPOSED(void*, mmap)
(void* hint, std::size_t bytes, int protection, int flags, int file, off_t offset) noexcept {
  void* const memory = __hipstdpar_hidden_mmap(hint, bytes, protection, flags, file, offset);
  // The driver refuses some kinds of mapping, which a program may well keep from its kernels.
  if (memory != MAP_FAILED && protection != PROT_NONE)
    static_cast<void>(impel::detail::stdpar::shared_pages::try_to_share(memory, bytes));
  return memory;
}

IMPEL_INTERPOSED(int, munmap)(void* memory, std::size_t bytes) noexcept {
  return __hipstdpar_hidden_munmap(memory, bytes);
}

IMPEL_INTERPOSED(void*, operator_new_aligned)(std::size_t bytes, std::size_t alignment) {
  for (;;) {
    if (void* const memory = __hipstdpar_aligned_alloc(alignment, bytes)) return memory;
    const std::new_handler make_room = std::get_new_handler();
    if (!make_room) throw std::bad_alloc();
    make_room();
  }
}

IMPEL_INTERPOSED(void*, operator_new)(std::size_t bytes) {
  return __hipstdpar_operator_new_aligned(bytes, __STDCPP_DEFAULT_NEW_ALIGNMENT__);
}

IMPEL_INTERPOSED(void*, operator_new_aligned_nothrow)
(std::size_t bytes, std::size_t alignment, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return __hipstdpar_operator_new_aligned(bytes, alignment);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

IMPEL_INTERPOSED(void*, operator_new_nothrow)
(std::size_t bytes, const std::nothrow_t& tag) noexcept {
  return __hipstdpar_operator_new_aligned_nothrow(bytes, __STDCPP_DEFAULT_NEW_ALIGNMENT__, tag);
}

IMPEL_INTERPOSED(void, operator_delete)(void* memory) noexcept { __hipstdpar_free(memory); }

IMPEL_INTERPOSED(void, operator_delete_sized)(void* memory, std::size_t /*bytes*/) noexcept {
  __hipstdpar_free(memory);
}

IMPEL_INTERPOSED(void, operator_delete_aligned)(void* memory, std::size_t /*alignment*/) noexcept {
  __hipstdpar_free(memory);
}

IMPEL_INTERPOSED(void, operator_delete_aligned_sized)
(void* memory, std::size_t /*bytes*/, std::size_t /*alignment*/) noexcept {
  __hipstdpar_free(memory);
}

#undef IMPEL_INTERPOSED
}
// NOLINTEND(bugprone-reserved-identifier)
