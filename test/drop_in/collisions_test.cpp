// build: drop_in
// A program's own macros and functions stay out of the library's way.
#include <gtest/gtest.h>

// Other libraries' headers are not Impel's to mend, so they come before the macros.
#include <algorithm>
#include <complex>
#include <deque>
#include <random>
#include <thread>
#if __has_include(<tbb/tbb.h>) && defined(IMPEL_DEVICE_SYSTEM)
#include <tbb/tbb.h>
#endif
#if __has_include(<cuda/std/version>)
#include <cuda/functional>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#endif
#if defined(__HIP__) || defined(IMPEL_EMULATED_HIP)
#include <rocprim/rocprim.hpp>
#endif

// Qt.
#define signals public
#define slots
#define emit
#define foreach for
#define forever for (;;)
// X11.
#define None 0L
#define Bool int
#define Status int
#define Success 0
#define Always 2
#define Above 0
#define Below 1
#define Complex 0
#define Unsorted 0
#define True 1
#define False 0
// windows.h.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define IN
#define OUT
// <complex.h> has I, and programs have their sizes.
#define A 1
#define B 1
#define D 1
#define G 1
#define H 1
#define I 1
#define J 1
#define K 1
#define M 1
#define N 1
#define O 1
#define P 1
#define Q 1
#define W 1
#define Y 1
#define Z 1
#define c 1
#define d 1
#define g 1
#define i 1
#define j 1
#define k 1
#define l 1
#define m 1
#define n 1
#define o 1
#define q 1
#define x 1
#define z 1

#include <thrust/async/reduce.h>
#include <thrust/complex.h>
#include <thrust/mr/disjoint_pool.h>
#include <thrust/random.h>
#include <thrust/sort.h>
#include <thrust/tuple.h>

static_assert(N + n + z == 3, "The program's macros are back after the headers.");
#undef i
#undef n
#undef x

namespace collisions_test {

struct card {
  int rank;

  __host__ __device__ bool operator<(card other) const { return rank < other.rank; }
  __host__ __device__ bool operator==(card other) const { return rank == other.rank; }
  __host__ __device__ card operator+(card other) const { return {rank + other.rank}; }
};

// Argument-dependent lookup would find these from any unqualified call that involves a card, and
// asking for the result type is an error.
#define POISON(name)                                  \
  template <class... Args>                            \
  __host__ __device__ auto name(Args&&... /*args*/) { \
    static_assert(sizeof...(Args) > 99, #name);       \
  }
POISON(assign)
POISON(check)
POISON(launch)
POISON(load)
POISON(locate)
POISON(shuffle)
POISON(store)
POISON(larger)
POISON(lesser)
POISON(walk)

TEST(Collisions, AProgramsFunctionsAreNeverCalled) {
  thrust::device_vector<card> hand = std::vector<card>{{3}, {1}, {3}, {2}};
  thrust::sort(hand.begin(), hand.end());
  hand.erase(thrust::unique(hand.begin(), hand.end()), hand.end());
  thrust::device_vector<card> both(6);
  thrust::merge(hand.begin(), hand.end(), hand.begin(), hand.end(), both.begin());
  thrust::inclusive_scan(both.begin(), both.end(), both.begin());
  EXPECT_TRUE(both == (std::vector<card>{{1}, {2}, {4}, {6}, {9}, {12}}));
  EXPECT_EQ(thrust::reduce(hand.begin(), hand.end(), card{0}).rank, 6);
}

}  // namespace collisions_test
