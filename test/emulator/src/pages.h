// Memory straight from the operating system, where a stray access faults.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>

#include "../include/emulator.h"
#include "report.h"

namespace emulator::detail {

inline std::size_t page_size() { return static_cast<std::size_t>(getpagesize()); }

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

inline bool is_poison(const char* first, const char* last) {
  return first == last ||
         (*first == static_cast<char>(poison) && std::equal(first + 1, last, first));
}

/// Maps fresh pages, at `address` unless that is null.
inline char* map_pages(char* address, std::size_t bytes, int access) {
  const int placement = address == nullptr ? 0 : MAP_FIXED;
  void* pages =
      mmap(address, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
  if (pages == MAP_FAILED) {
    fail("the operating system refused to map memory");
  }
  return static_cast<char*>(pages);
}

/// Writable pages between two that fault. They last as long as the process.
inline char* map_guarded_pages(std::size_t bytes) {
  char* outer = map_pages(nullptr, bytes + 2 * page_size(), PROT_NONE);
  return map_pages(outer + page_size(), bytes, PROT_READ | PROT_WRITE);
}

}  // namespace emulator::detail
