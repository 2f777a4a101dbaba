// Cuts a range into batches, whose positions fit 32 bits or whose scratch is bounded.
#pragma once

#include "primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct measure_rest {
  length whole;
  index_t start;
  index_t* rest;

  IMPEL_HOST_DEVICE void operator()(index_t /*i*/) const {
    *rest = larger<index_t>(0, whole.get() - start);
  }
};

IMPEL_KERNELS_BEGIN

/// Use as `for (batches<Context> batch(c, n, most); batch.next();)`. The first is the longest.
template <class Context>
class batches {
 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE batches(Context& context, length n, index_t most)
      : context_(context),
        whole_(n),
        most_(most),
        start_(-most),
        rest_(context, n.actual && n.bound > most ? 1 : 0) {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE bool next() {
    start_ += most_;
    if (start_ >= whole_.bound) return false;
    if (start_ > 0 && whole_.actual)
      run_bulk(context_, indices{}, 1, measure_rest{whole_, start_, rest_.data()});
    return true;
  }

  IMPEL_HOST_DEVICE index_t start() const { return start_; }

  IMPEL_HOST_DEVICE length size() const {
    return {lesser(most_, whole_.bound - start_), start_ > 0 ? rest_.data() : whole_.actual};
  }

 private:
  Context& context_;
  length whole_;
  index_t most_;
  index_t start_;
  scratch<index_t, Context> rest_;
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
